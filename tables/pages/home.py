"""The front page: play at once, find a match, come back to a table, enter a code, or pick from the lobby."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.requests import visitor_of
from accounts.site import polls
from accounts.site.errors import Conflict, Refused
from engine.catalog import GAMES
from tables.matching import tickets
from tables.models import Table
from tables.modes import Mode, modes_of
from tables.services import access, seating
from tables.services import lobby as finding
from tables.services.bots import DEFAULT_LEVEL
from tables.wording import game_title, table_title
from tables.wording.bots import LEVEL_NAMES


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if user := visitor_of(request):
        tickets.step_away(user)  # Back leads here, and may be quicker than the waiting page's own word
    return _front_page(request)


@polls.cheap
@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    return _lobby(request).answer(request)


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    try:
        table = finding.look_up(request, typed)
    except Refused as refusal:
        return _front_page(request, code=typed, code_error=refusal.message)
    if user := visitor_of(request):
        access.add_visitor(table, user)
        with suppress(Conflict):  # with no seat left, they watch
            seating.join(table.id, user)
    return redirect(table)


def _front_page(request: HttpRequest, **extra: str) -> HttpResponse:
    user = visitor_of(request)
    own_tables = seating.tables_of(user).prefetch_related("seats") if user else ()
    lengths = tickets.queue_lengths(user)
    context = {
        "offers": [_offer(game_name, lengths) for game_name in GAMES],
        "bot_levels": LEVEL_NAMES,
        "default_level": DEFAULT_LEVEL,
        "own_tables": _listed(own_tables),
        "lobby": _lobby(request),
        "destination": "/",
        **extra,
    }
    return render(request, "tables/home.html", context)


def _lobby(request: HttpRequest) -> polls.LivePart:
    def build() -> polls.LivePart:
        return polls.LivePart.rendered("tables/lobby.html", {"open_tables": _listed(finding.open_tables())})

    return polls.shared(request, ("lobby", get_language()), build)


def _offer(game_name: str, lengths: dict[Mode, int]) -> dict[str, Any]:
    modes = modes_of(game_name)
    queues = [(mode, lengths[mode]) for mode in modes]
    title, has_lesson = game_title(game_name), GAMES[game_name].lesson is not None
    return {"game": game_name, "title": title, "modes": modes, "queues": queues, "has_lesson": has_lesson}


def _listed(tables: Iterable[Table]) -> list[dict[str, Any]]:
    return [
        {
            "table": table,
            "title": table_title(table.rules),
            "seats": len(table.seats.all()),
            "taken": sum(not seat.is_empty for seat in table.seats.all()),
        }
        for table in tables
    ]
