"""Opening a table: against bots with one tap, or as a room for friends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.clubs.models import Club
from accounts.services.guests import ensure_user
from engine.decoding import decode_rules
from engine.game import LEVELS, AnyGame
from tables.fairness.serializers import OpeningRequest
from tables.forms.room import RoomForm
from tables.forms.rules import RulesForm
from tables.models.table import PRACTICE_CLOCK
from tables.pages.games import game_or_404, game_tabs
from tables.services import rooms
from tables.services.bots import DEFAULT_LEVEL


@require_POST
def play_bots(request: HttpRequest, game_name: str) -> HttpResponse:
    game = game_or_404(game_name)
    form, level = RulesForm(game, request.POST), request.POST.get("bot_level", DEFAULT_LEVEL)
    if not form.is_valid() or level not in LEVELS:
        return redirect("tables:new", game.name)
    terms = rooms.Terms(rules=form.rules, options=form.options, clock=PRACTICE_CLOCK, bot_level=level)
    opening = OpeningRequest(data=request.POST)  # added by a script, and no game is refused for the lack of it
    added = opening.validated_data if opening.is_valid() else {}
    return redirect(rooms.play_bots(ensure_user(request), terms, **added).table)


def new_room(request: HttpRequest, game_name: str | None = None) -> HttpResponse:
    return room_page(request, game_or_404(game_name), "tables/new_room.html")


def room_page(request: HttpRequest, game: AnyGame, template: str, club: Club | None = None) -> HttpResponse:
    """A club's room is for its members, so its host is not asked who may join."""
    data = request.POST if request.method == "POST" else None
    rules_form, room_form = RulesForm(game, data), RoomForm(data)
    if club:
        del room_form.fields["visibility"]
    if rules_form.is_valid() and room_form.is_valid():
        chosen = {"rules": rules_form.rules, "options": rules_form.options, **room_form.cleaned_data}
        terms = rooms.Terms(club_id=club.pk if club else None, **chosen)
        bots = game.seats(decode_rules(terms.rules)[1]) - 1 if terms.bot_level else 0
        return redirect(rooms.open_room(ensure_user(request), terms, bots=bots).table)
    context = {**game_tabs(game), "club": club, "rules_form": rules_form, "room_form": room_form}
    return render(request, template, context)
