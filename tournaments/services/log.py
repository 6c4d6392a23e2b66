"""The log that players see, on the tournament's page and at their tables."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from msgspec.structs import replace

from accounts.clubs.namesakes import tell_apart
from accounts.models import User
from tables.models import Seat, Table
from tables.rulings import Kind, Ruling
from tables.services import directing
from tournaments import wording
from tournaments.models import Notice, Tournament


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
