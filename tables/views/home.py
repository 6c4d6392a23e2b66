"""The home page with its lobby and room-code form, and the pages that teach the rules."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.common import polls
from accounts.common.errors import Conflict, Refused
from accounts.selectors import user_or_none
from engine.catalog import GAMES
from tables import selectors, signals
from tables.forms import RulesForm
from tables.games import game_or_404, game_tabs, presets_first
from tables.models import Table
from tables.services import access, seating, waiting
from tables.wording import describe, game_title, table_title
from tables.wording.games import LEVEL_NAMES


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _home_page(request)


@polls.allow_fast_polls
@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    return _lobby(request).answer(request)


@require_POST
def join_by_code(request: HttpRequest) -> HttpResponse:
    typed = request.POST.get("code", "")
    try:
        table = selectors.table_with_code(request, typed)
    except Refused as refusal:
        return _home_page(request, code=typed, code_error=refusal.message)
    if user := user_or_none(request):
        access.add_visitor(table, user)
        with suppress(Conflict):  # with no seat left, they watch
            seating.join(table.id, user)
    return redirect(table)


@require_safe
def rules(request: HttpRequest, game_name: str | None = None) -> HttpResponse:
    """A game's rules. A link from a table or a tournament has its rules in the query, and the page shows those."""
    game = game_or_404(game_name)
    form = RulesForm(game, request.GET)
    if not form.is_valid():
        raise Http404
    from_table = any(name in request.GET for name in form.fields)
    context = {
        **game_tabs(game),
        "has_lesson": game.lesson is not None,
        "rules": form.rules,
        "terms": describe(form.rules, form.options) if from_table else None,
    }
    return render(request, [f"tables/rules/{game.name}.html", "tables/rules/base.html"], context)


def _home_page(request: HttpRequest, **extra: str) -> HttpResponse:
    user = user_or_none(request)
    own_tables = selectors.tables_of(user).prefetch_related("seats") if user else ()
    if user:
        waiting.step_away(user, own_tables)
        signals.home_opened.send(Table, user=user)
    mode, level = selectors.played_last(user)
    context = {
        "offers": [_offer(game_name) for game_name in GAMES],
        "bot_levels": LEVEL_NAMES,
        "chosen": mode,
        "chosen_level": level,
        "own_tables": _listed(own_tables),
        "lobby": _lobby(request),
        "destination": "/",
        **extra,
    }
    return render(request, "tables/home.html", context)


def _lobby(request: HttpRequest) -> polls.LivePart:
    def build() -> polls.LivePart:
        return polls.LivePart.rendered("tables/lobby.html", {"open_tables": _listed(selectors.open_tables())})

    return polls.cached_in_process(request, ("lobby", get_language()), build)


def _offer(game_name: str) -> dict[str, Any]:
    return {
        "game": game_name,
        "title": game_title(game_name),
        "modes": presets_first(game_name),
        "has_lesson": GAMES[game_name].lesson is not None,
    }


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
