from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.pages.games import game_or_404, game_tabs


@require_safe
def rules(request: HttpRequest, game_name: str | None = None) -> HttpResponse:
    game = game_or_404(game_name)
    context = {**game_tabs(game), "has_lesson": game.lesson is not None}
    return render(request, [f"tables/rules/{game.name}.html", "tables/rules/base.html"], context)
