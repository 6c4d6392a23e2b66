"""The lists that pages show, each in the same few queries whatever its length."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from tables.models import Seat, Table
from tables.snapshot import name_of
from tournaments.models import Entry, Placement, Tournament

WITH_A_PLACE = (Entry.Status.CHECKED_IN, Entry.Status.REGISTERED)


@dataclass(frozen=True)
class Lineup:
    """A table of a round, without its scores: those of a shared deal may not be shown yet."""

    number: int
    table: Table
    names: list[str]


def ahead(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Running or to come, soonest first."""
    return _counted(tournaments.filter(finished_at=None)).order_by("starts_at")


def past(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return _counted(tournaments.exclude(finished_at=None)).order_by("-finished_at", "id")


def entered_by(user: User | None) -> Q:
    entries = Entry.objects.filter(user=user).exclude(status=Entry.Status.WITHDRAWN)
    return Q(id__in=entries.values("tournament"))


def lineups(tournament: Tournament, round_number: int, names: Mapping[int, str]) -> list[Lineup]:
    """`names` has a label for each entrant's id."""
    seats = (
        Seat.objects.filter(table__round_table__round__tournament=tournament)
        .filter(table__round_table__round__number=round_number)
        .select_related("user", "table__round_table")
        .order_by("table__round_table__number", "number")
    )
    return [
        Lineup(table.round_table.number, table, [names.get(seat.user_id or 0) or name_of(seat) for seat in around])
        for table, around in groupby(seats, lambda seat: seat.table)
    ]


def byes(tournament: Tournament, round_number: int) -> list[User]:
    sat_out = Placement.objects.filter(round__tournament=tournament, round__number=round_number, table=None)
    return [placement.user for placement in sat_out.select_related("user")]


def _counted(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Gives each a `player_count`."""
    in_it = Q(entries__status__in=WITH_A_PLACE) | Q(entries__ranked=True)
    return tournaments.select_related("club").annotate(player_count=Count("entries", filter=in_it))
