from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.services.guests import ensure_user
from tables.games import game_or_404
from tables.guide import services


@require_POST
def start(request: HttpRequest, game_name: str) -> HttpResponse:
    game = game_or_404(game_name)
    if game.lesson is None:
        raise Http404
    return redirect(services.start_lesson(ensure_user(request), game, request.POST.get("preset")))
