"""The progress of each table, for the organiser's desk. It is built field by field, and has no card and no score."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median_low
from typing import Final

from django.db.models import QuerySet
from django.utils import timezone

from accounts.common.aggregates import values_of
from accounts.common.pacing import paced
from accounts.models import User
from tables.live import presence
from tables.live.table import Damaged, LiveTable, current
from tables.models import Seat
from tables.snapshot import name_of
from tournaments.models import RoundTable, Tournament
from tournaments.selectors import access

_OFFLINE_AFTER: Final = timedelta(seconds=30)


@dataclass(frozen=True, kw_only=True)
class SeatProgress:
    number: int
    name: str
    user: str | None  # a user's id, or None for a bot
    to_act: bool
    slow: bool  # has used half the clock on this turn, or let the last one run out
    offline: bool
    auto_play: bool


@dataclass(frozen=True, kw_only=True)
class TableProgress:
    id: str
    number: int
    status: str
    paused: bool
    hand_number: int
    hands_played: int
    hands: int
    behind: bool  # most tables have played more hands
    damaged: bool  # its stored hand cannot be replayed, and must be voided
    deadline: datetime | None
    seats: list[SeatProgress]


def overview_of(tournament: Tournament, organiser: User) -> list[TableProgress]:
    access.require_organiser(tournament.club, organiser)
    return progress_of_tables(tournament, latest_tables(tournament))


def latest_tables(tournament: Tournament) -> QuerySet[RoundTable]:
    """Returns those that are played online."""
    return RoundTable.objects.filter(
        round__tournament=tournament, round__number=tournament.round_number, table__isnull=False
    )


def progress_of_tables(tournament: Tournament, tables: QuerySet[RoundTable]) -> list[TableProgress]:
    """Describes these tables of the latest round. Nobody is flagged as slow or offline at a finished table."""
    median_hands = median_low(values_of(latest_tables(tournament), "table__hands_played") or [0])
    rows = paced(tables.values_list("number", "table"))
    return [_table(number, _load_even_if_damaged(table_id), median_hands) for number, table_id in rows]


def _load_even_if_damaged(table_id: str) -> LiveTable:
    try:
        return current(table_id)
    except Damaged as damage:
        if damage.rest is None:
            raise
        return damage.rest


def _table(number: int, live: LiveTable, median_hands: int) -> TableProgress:
    table = live.table
    return TableProgress(
        id=table.id,
        number=number,
        status=table.status,
        paused=table.paused,
        hand_number=live.hand.number if live.hand else 0,
        hands_played=table.hands_played,
        hands=table.hand_count,
        behind=table.hands_played < median_hands,
        damaged=live.state is None and not (live.hand and live.hand.voided),
        deadline=table.deadline,
        seats=[_seat(live, seat) for seat in live.seats],
    )


def _seat(live: LiveTable, seat: Seat) -> SeatProgress:
    table, now = live.table, timezone.now()
    is_playing, to_act = seat.user_id is not None and table.finished_at is None, seat in live.to_act
    past_half_clock = to_act and not table.paused and now - table.waiting_since > timedelta(seconds=table.clock / 2)
    return SeatProgress(
        number=seat.number,
        name=name_of(seat),
        user=seat.occupant["user"],
        to_act=to_act,
        slow=is_playing and not seat.auto_play and (past_half_clock or seat.time_outs > 0),
        offline=is_playing and now - presence.last_seen(seat) > _OFFLINE_AFTER,
        auto_play=is_playing and seat.auto_play,
    )
