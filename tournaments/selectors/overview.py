"""The progress of each table, for the organiser's desk. It is built field by field, and has no card and no score."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median_low
from typing import Annotated, Final

from django.db.models import QuerySet
from django.utils import timezone

from accounts.common.aggregates import values_of
from accounts.common.api import one_of, with_description
from accounts.common.pacing import paced
from accounts.models import User
from tables.live import presence
from tables.live.table import Damaged, LiveTable, current
from tables.models import Seat, Table
from tables.snapshot import name_of
from tournaments.models import RoundTable, Tournament
from tournaments.selectors import access

_OFFLINE_AFTER: Final = timedelta(seconds=30)


@dataclass(frozen=True, kw_only=True)
class SeatProgress:
    number: Annotated[int, with_description("From 0.")]
    name: Annotated[str, with_description("The name to show.")]
    user: Annotated[str | None, with_description("A user's id; null for a bot.")]
    to_act: Annotated[bool, with_description("It is this seat's turn.")]
    slow: Annotated[bool, with_description("Has used half the clock on this turn, or let the last one run out.")]
    offline: Annotated[bool, with_description("Has not been heard from for 30 s.")]
    auto_play: Annotated[bool, with_description("A bot is playing for this person.")]


@dataclass(frozen=True, kw_only=True)
class TableProgress:
    id: Annotated[str, with_description("The table's id.")]
    number: Annotated[int, with_description("Within the round, from 1.")]
    status: Annotated[Annotated[str, one_of(Table.Status.values)], with_description("The table's.")]
    paused: Annotated[bool, with_description("An organiser has stopped play.")]
    hand_number: Annotated[int, with_description("The latest hand's, from 1.")]
    hands_played: Annotated[int, with_description("How many are over.")]
    hands: Annotated[int, with_description("How many are to be played.")]
    behind: Annotated[bool, with_description("Most tables have played more hands.")]
    damaged: Annotated[bool, with_description("Its stored hand cannot be replayed, and must be voided.")]
    deadline: Annotated[datetime | None, with_description("The end of the turn, if there is one.")]
    seats: Annotated[list[SeatProgress], with_description("By seat.")]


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
