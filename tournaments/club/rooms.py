"""A club's members-only tables."""

from dataclasses import replace

from django.db.models import QuerySet

from accounts.clubs.models import Club
from accounts.models import User
from engine.catalog import game_named
from tables.models import Table
from tables.services import rooms
from tables.services.live import LiveTable
from tables.services.refusals import in_words
from tournaments.club import house_rules


def open_tables(club: Club) -> QuerySet[Table]:
    """Those that wait or play, newest first. A tournament lists its own."""
    unfinished = club.tables.filter(finished_at=None, round_table=None)
    return unfinished.prefetch_related("seats__user").order_by("-created_at")


def open_table(club: Club, host: User, terms: rooms.Terms, *, bots: int = 0) -> LiveTable:
    """The house rules fill in what `terms` leaves out, unless it names a preset."""
    if terms.preset is None:
        with in_words():
            house = house_rules.of(club, game_named(terms.rules.get("game")))
        terms = replace(terms, rules={**house["rules"], **terms.rules}, options={**house["options"], **terms.options})
    return rooms.open_room(host, replace(terms, club_id=club.pk), bots=bots)
