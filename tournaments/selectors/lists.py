"""The lists that pages show, each in the same few queries whatever its length."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from msgspec.structs import replace

from accounts.clubs.selectors import tell_apart
from accounts.models import User
from tables.models import Seat, Table
from tables.services import directing
from tables.snapshot import Kind, Ruling, name_of
from tournaments import wording
from tournaments.models import Entry, Notice, Placement, Tournament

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


# WAS: The log that players see, on the tournament's page and at their tables.


class LogLine(NamedTuple):
    made_at: datetime
    text: str


def notices_of(tournament: Tournament) -> QuerySet[Notice]:
    """Oldest first, with all that their wording needs."""
    return tournament.notices.select_related("by", "player", "substitute", "table__round").order_by("pk")


def told(tournament: Tournament, notices: Iterable[Notice], *, for_staff: bool = False) -> list[LogLine]:
    """The notices in words, with namesakes told apart."""
    notices = list(notices)
    named = [user for notice in notices for user in (notice.by, notice.player, notice.substitute) if user]
    names = names_of(tournament, named, for_staff=for_staff) if named else {}
    return [LogLine(notice.made_at, wording.sentence(notice, names)) for notice in notices]


def names_of(tournament: Tournament, users: list[User], *, for_staff: bool) -> dict[int, str]:
    """Labels by user id, which tell each of `users` apart from any entrant or club member of the same name."""
    same_name = User.objects.filter(display_name__in={user.display_name for user in users})
    entrants = same_name.filter(tournament_entries__tournament=tournament)
    return tell_apart([*users, *entrants], tournament.club, for_staff=for_staff)


def announce(notice: Notice, *, seat: int = 0) -> None:
    """A step of a change. Shows it at its own table, else at its player's, else at every table that is playing."""
    if notice.kind not in list(Kind):
        return
    tournament = notice.tournament
    tables = Table.objects.filter(
        round_table__round__tournament=tournament, round_table__round__number=tournament.round_number
    )
    seats = Seat.objects.filter(table__in=tables, user=notice.player)
    ruling = Ruling(Kind(notice.kind), notice.reason, number=notice.amount or notice.hand_number or 0, seat=seat)
    if notice.table:
        directing.announce([notice.table.table_id], ruling)
    elif notice.player:
        for table_id, number in seats.values_list("table", "number"):
            directing.announce([table_id], replace(ruling, seat=number))
    else:
        directing.announce(list(tables.filter(status=Table.Status.PLAYING).values_list("id", flat=True)), ruling)


def cancellation_of(tournament: Tournament) -> Notice | None:
    if tournament.status != Tournament.Status.CANCELLED:
        return None
    return notices_of(tournament).filter(kind__in=[Notice.Kind.CANCELLED, Notice.Kind.TOO_FEW_CAME]).first()
