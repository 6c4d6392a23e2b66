"""Opening a table: against bots with one tap, or as a room for friends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.services.guests import ensure_user
from tables.forms.room import RoomForm
from tables.forms.rules import RulesForm
from tables.pages.games import game_or_404, game_tabs
from tables.services import rooms


@require_POST
def play_bots(request: HttpRequest, game_name: str) -> HttpResponse:
    game = game_or_404(game_name)
    form = RulesForm(game, request.POST)
    if not form.is_valid():
        return redirect("tables:new", game.name)
    # Nobody is kept waiting here, so the clock is long.
    terms = rooms.Terms(rules=form.rules, options=form.options, clock=60)
    return redirect(rooms.play_bots(ensure_user(request), terms).table)


def new_room(request: HttpRequest, game_name: str | None = None) -> HttpResponse:
    game = game_or_404(game_name)
    data = request.POST if request.method == "POST" else None
    rules_form, room_form = RulesForm(game, data), RoomForm(data)
    if rules_form.is_valid() and room_form.is_valid():
        terms = rooms.Terms(rules=rules_form.rules, options=rules_form.options, **room_form.cleaned_data)
        return redirect(rooms.open_room(ensure_user(request), terms).table)
    context = {**game_tabs(game), "rules_form": rules_form, "room_form": room_form}
    return render(request, "tables/new_room.html", context)
