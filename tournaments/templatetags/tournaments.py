"""Tournaments in templates, including those of the apps below, which cannot import this one."""

from typing import Any, Final

from django import template
from django.http import HttpRequest

from accounts.clubs.models import Club
from accounts.clubs.selectors import is_member
from accounts.selectors import visitor_of
from engine.catalog import GAMES
from engine.game import AnyGame
from tables.models import Table
from tables.snapshot import name_of
from tables.wording import describe, game_title, table_title
from tournaments import wording
from tournaments.seasons.selectors import house_rules_of, open_tables, season_table
from tournaments.selectors import access, lists
from tournaments.wording import full_zone_name, start_of, state_of, time_of, zone_name

_GLIMPSE: Final = 3
_LISTED: Final = 10

register = template.Library()
register.filter("start", start_of)
register.filter("state", state_of)
register.filter("time_in", time_of)
register.filter("zone_name", zone_name)
register.filter("full_zone_name", full_zone_name)
register.filter("sentence", wording.sentence)
register.filter("table_title", table_title)


@register.simple_tag
def next_tournaments(request: HttpRequest) -> Any:
    return lists.ahead(access.visible_to(request.user))[:_GLIMPSE]


@register.simple_tag
def club_sections(request: HttpRequest, club: Club) -> dict[str, Any] | None:
    """A visitor gets only an open club's calendar and season table."""
    for_member = is_member(club.pk, visitor_of(request))
    if not (for_member or club.is_open):
        return None
    return {
        "for_member": for_member,
        "ahead": lists.ahead(club.tournaments.all())[:_LISTED],
        "past": lists.past(club.tournaments.all())[:_GLIMPSE],
        "season": season_table(club)[:_LISTED],
        "tables": [_listed(table) for table in open_tables(club)] if for_member else [],
        "house_rules": [_described(club, game) for game in GAMES.values()] if for_member else [],
    }


def _listed(table: Table) -> dict[str, Any]:
    seats = table.seats.all()
    names = [name_of(seat) for seat in seats if not seat.is_empty]
    has_room = table.status == Table.Status.WAITING and len(names) < len(seats)
    return {"table": table, "names": names, "seats": len(seats), "has_room": has_room}


def _described(club: Club, game: AnyGame) -> dict[str, Any]:
    plain, terms = describe(**house_rules_of(None, game)), describe(**house_rules_of(club, game))
    changes = [term for term in terms if term not in plain]
    return {"title": game_title(game.name), "terms": terms, "changes": changes}
