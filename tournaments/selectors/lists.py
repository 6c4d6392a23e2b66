"""Lists of tournaments, of a round's tables and of notices. Each takes a constant number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, pairwise
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.clubs.selectors import tell_apart
from accounts.common.pacing import paced
from accounts.models import User
from tables.models import Seat, Table
from tables.snapshot import name_of
from tournaments import wording
from tournaments.models import Entry, Notice, Placement, Tournament

WITH_A_PLACE = (Entry.Status.CHECKED_IN, Entry.Status.REGISTERED)  # not withdrawn, cut or on the waiting list


@dataclass(frozen=True)
class Lineup:
    """Who sits at one table of a round. It has no scores, because those of a duplicate deal may still be secret."""

    number: int
    table: Table | None  # None with real cards
    names: list[str]
    is_scored: bool = False  # only with real cards


class Sitting(NamedTuple):
    """A round with a date, and the rounds that follow it without one."""

    first: int
    last: int
    name: str
    starts_at: datetime


def unfinished(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Filters for the tournaments that are running or scheduled, soonest first."""
    return _with_player_count(tournaments.filter(finished_at=None)).order_by("starts_at")


def finished(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return _with_player_count(tournaments.exclude(finished_at=None)).order_by("-finished_at", "id")


def entered_by(user: User | None) -> Q:
    """Returns a filter for the tournaments that the user has entered and not withdrawn from."""
    entries = Entry.objects.filter(user=user).exclude(status=Entry.Status.WITHDRAWN)
    return Q(id__in=entries.values("tournament"))


def sittings(tournament: Tournament) -> list[Sitting]:
    dated = {number: date for number in range(1, tournament.round_count + 1) if (date := tournament.date_of(number))}
    return [
        Sitting(first, following - 1, wording.rounds_name(tournament, first, following - 1), dated[first])
        for first, following in pairwise([*dated, tournament.round_count + 1])
    ]


def lineups(tournament: Tournament, round_number: int, numbers: Sequence[int]) -> list[Lineup]:
    """Returns the tables of a round that have these numbers, in order."""
    if tournament.is_cards:
        return _lineups_at_cards(tournament, round_number, numbers)
    seats = list(
        Seat.objects.filter(
            table__round_table__round__tournament=tournament,
            table__round_table__round__number=round_number,
            table__round_table__number__in=numbers,
        )
        .select_related("user", "table__round_table")
        .only(
            "number",
            "bot",
            "user__display_name",
            "table__status",
            "table__hands_played",
            "table__hand_count",
            "table__round_table__number",
        )
        .order_by("table__round_table__number", "number")
    )
    names = names_of(tournament, [seat.user for seat in seats if seat.user], for_staff=False)
    return [
        Lineup(table.round_table.number, table, [names.get(seat.user_id or 0) or name_of(seat) for seat in table_seats])
        for table, table_seats in groupby(seats, lambda seat: seat.table)
    ]


def seats_at_cards(tournament: Tournament, round_number: int) -> QuerySet[Placement]:
    """Returns a real-card round's seats by table and seat, with their users and tables."""
    seats = Placement.objects.filter(round__tournament=tournament, round__number=round_number, table__isnull=False)
    return seats.select_related("user", "table").order_by("table__number", "seat")


def byes(tournament: Tournament, round_number: int) -> list[User]:
    sat_out = Placement.objects.filter(round__tournament=tournament, round__number=round_number, table=None)
    return [placement.user for placement in sat_out.select_related("user")]


def notices_of(tournament: Tournament) -> QuerySet[Notice]:
    """Returns the log, oldest first, with the related rows that its sentences need."""
    return tournament.notices.select_related("by", "player", "substitute", "table__round").order_by("pk")


def names_of(tournament: Tournament, users: list[User], *, for_staff: bool) -> dict[int, str]:
    """Returns the name to show for each user id. It has a mark if another player or club member has the same name."""
    same_name = User.objects.filter(display_name__in={user.display_name for user in users}).only("display_name")
    entrants = same_name.filter(tournament_entries__tournament=tournament)
    return tell_apart([*users, *paced(entrants.iterator())], tournament.club, for_staff=for_staff)


def cancellation_of(tournament: Tournament) -> Notice | None:
    """Returns the notice that says why the tournament was cancelled, or None."""
    if tournament.status != Tournament.Status.CANCELLED:
        return None
    return notices_of(tournament).filter(kind__in=[Notice.Kind.CANCELLED, Notice.Kind.TOO_FEW_CAME]).first()


def _lineups_at_cards(tournament: Tournament, round_number: int, numbers: Sequence[int]) -> list[Lineup]:
    seats = list(seats_at_cards(tournament, round_number).filter(table__number__in=numbers))
    names = names_of(tournament, [seat.user for seat in seats], for_staff=False)
    return [
        Lineup(table.number, None, [names[seat.user_id] for seat in table_seats], table.scores is not None)
        for table, table_seats in groupby(seats, lambda seat: seat.table)
        if table
    ]


def _with_player_count(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    in_it = Q(entries__status__in=WITH_A_PLACE) | Q(entries__ranked=True)
    return tournaments.select_related("club").annotate(player_count=Count("entries", filter=in_it))
