"""Filters and tags for tournaments. The home page and a club's page use the tags, as they cannot import this app."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Final

from django import template
from django.http import HttpRequest

from accounts.clubs.models import Club
from accounts.clubs.selectors import is_member
from accounts.selectors import user_or_none
from engine.catalog import GAMES
from engine.game import AnyGame
from tables.models import Table
from tables.snapshot import name_of
from tables.wording import describe, game_title, table_title
from tournaments import wording
from tournaments.formats.scoring import Score
from tournaments.models import Notice, Tournament
from tournaments.nightly import IS_NIGHTLY
from tournaments.seasons.selectors import house_rules_of, open_tables, season_table
from tournaments.selectors import access, lists, log, standings
from tournaments.selectors.standings import Column, Line, standings_of
from tournaments.wording import full_zone_name, start_of, state_of, time_of, zone_name

_SHORT_LIST: Final = 3
_LONG_LIST: Final = 10

register = template.Library()
register.filter("start", start_of)
register.filter("state", state_of)
register.filter("time_in", time_of)
register.filter("date_in", wording.date_text)
register.filter("round_name", wording.round_name)
register.filter("sittings", lists.sittings)
register.filter("zone_name", zone_name)
register.filter("full_zone_name", full_zone_name)
register.filter("sentence", wording.sentence)
register.filter("table_title", table_title)
register.filter("columns", standings.columns_of)
register.filter("figure_of", Column.text)
register.filter("remarks", standings.remarks_on)


@register.filter
def score_in(score: Score, tournament: Tournament) -> str:
    return standings.format_score(score, signed=not tournament.format_rules.shares_deals)


@register.filter
def split_in(rows: Sequence[Any], parts: int) -> list[Sequence[Any]]:
    length = math.ceil(len(rows) / parts)
    return [rows[first : first + length] for first in range(0, len(rows), length)]


@register.simple_tag
def explain_ranking(tournament: Tournament) -> str:
    return standings.explanation(tournament, standings_of(tournament).lines)


@register.simple_tag
def line_of(tournament: Tournament, user_id: int) -> Line:
    return next(line for line in standings_of(tournament).lines if line.entry.user_id == user_id)


@register.simple_tag
def log_lines(tournament: Tournament, notices: Iterable[Notice], for_staff: object) -> list[log.FoldedLine]:
    return log.folded(tournament, notices, for_staff=bool(for_staff))


@register.simple_tag
def next_tournaments(request: HttpRequest) -> Any:
    return lists.unfinished(access.visible_to(request.user).exclude(IS_NIGHTLY))[:_SHORT_LIST]


@register.simple_tag
def nightly_open() -> Tournament | None:
    """Returns the night that is being played, or else the next."""
    return lists.unfinished(Tournament.objects.filter(IS_NIGHTLY)).first()


@register.simple_tag
def club_sections(request: HttpRequest, club: Club) -> dict[str, Any] | None:
    """Returns the sections of a club's page. A non-member gets only an open club's calendar and season table."""
    for_member = is_member(club.pk, user_or_none(request))
    if not (for_member or club.is_open):
        return None
    return {
        "for_member": for_member,
        "ahead": lists.unfinished(club.tournaments.all())[:_LONG_LIST],
        "past": lists.finished(club.tournaments.all())[:_SHORT_LIST],
        "season": season_table(club)[:_LONG_LIST],
        "tables": [_table_row(table) for table in open_tables(club)] if for_member else [],
        "house_rules": [_house_rules_row(club, game) for game in GAMES.values()] if for_member else [],
    }


def _table_row(table: Table) -> dict[str, Any]:
    seats = table.seats.all()
    names = [name_of(seat) for seat in seats if not seat.is_empty]
    has_room = table.status == Table.Status.WAITING and len(names) < len(seats)
    return {"table": table, "names": names, "seats": len(seats), "has_room": has_room}


def _house_rules_row(club: Club, game: AnyGame) -> dict[str, Any]:
    plain, terms = describe(**house_rules_of(None, game)), describe(**house_rules_of(club, game))
    changes = [term for term in terms if term not in plain]
    return {"title": game_title(game.name), "terms": terms, "changes": changes}
