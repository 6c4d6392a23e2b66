"""Bringing a notice to the tables.

A notice for all tables, such as a pause, also changes each of them. That is done a few tables at a time, and
`Notice.next_table` records how far it has got. Notices reach every table in the order of the log.
"""

from contextlib import suppress
from typing import Final

from django.db.models import QuerySet
from msgspec.structs import replace

from tables.live import settle
from tables.live.table import Damaged
from tables.models import Closure, Seat, Table
from tables.models.ruling import Ruling, RulingKind
from tables.services import directing
from tournaments.models import Notice, RoundTable, Tournament
from tournaments.services import rounds

TABLES_PER_BATCH: Final = 5

_PAUSES: Final = (Notice.Kind.PAUSED, Notice.Kind.FIELD_SILENT)
_RESUMPTIONS: Final = (Notice.Kind.RESUMED, Notice.Kind.FIELD_BACK, Notice.Kind.WAIT_ENDED)
_NEW_LENGTHS: Final = (Notice.Kind.ROUND_ADDED, Notice.Kind.SHORTENED)
_MOVING_THE_LIMIT: Final = (*_RESUMPTIONS, Notice.Kind.TIME_ADDED)
_FOR_ALL_TABLES: Final = (
    *_PAUSES,
    *_RESUMPTIONS,
    *_NEW_LENGTHS,
    Notice.Kind.TIME_ADDED,
    Notice.Kind.TIME_UP,
    Notice.Kind.CANCELLED,
)


def announce(notice: Notice, *, seat: int = 0) -> None:
    """Brings a saved notice to the table that it names, or else to its player's table, or else to those in play."""
    tournament, ruling = notice.tournament, _ruling_of(notice)
    if ruling and notice.table:
        directing.announce([notice.table.public_id], replace(ruling, seat=seat))
    elif ruling and notice.player:
        seats = Seat.objects.filter(table__in=rounds.tables_of(tournament), user=notice.player)
        for table_id, number in seats.values_list("table", "number"):
            directing.announce([table_id], replace(ruling, seat=number))
    elif notice.kind in _FOR_ALL_TABLES:
        if unfinished(tournament).exists():
            notice.next_table = 1
            notice.save(update_fields=["next_table"])
        else:
            _send_batch(tournament, notice, 1)


def unfinished(tournament: Tournament) -> QuerySet[Notice]:
    return tournament.notices.exclude(next_table=None).order_by("pk")


def send_next_batch(tournament: Tournament) -> None:
    if (notice := unfinished(tournament).first()) and notice.next_table:
        _send_batch(tournament, notice, notice.next_table)


def _send_batch(tournament: Tournament, notice: Notice, first: int) -> None:
    latest = RoundTable.objects.filter(round__tournament=tournament, round__number=tournament.round_number)
    ahead = latest.filter(number__gte=first, table__status=Table.Status.PLAYING)
    tables = list(ahead.values_list("number", "table")[: TABLES_PER_BATCH + 1])
    notice.next_table = tables.pop()[0] if len(tables) > TABLES_PER_BATCH else None
    notice.save(update_fields=["next_table"])
    for _number, table_id in tables:
        with suppress(Damaged):  # one damaged table must not hold up the others
            _apply(notice, table_id)


def _apply(notice: Notice, table_id: str) -> None:
    tournament, ruling = notice.tournament, _ruling_of(notice)
    if notice.kind in _NEW_LENGTHS or (tournament.round_ends_at and notice.kind in _MOVING_THE_LIMIT):
        directing.set_timetable(table_id, rounds=tournament.round_count, ends_at=tournament.round_ends_at)
    if notice.kind == Notice.Kind.CANCELLED:
        settle.close_table(table_id, Closure.CANCELLED)
        directing.announce([table_id], Ruling(RulingKind.CLOSED, notice.reason))
    elif notice.kind == Notice.Kind.TIME_ADDED:
        directing.add_time(table_id, notice.amount or 0, ruling)
    elif notice.kind == Notice.Kind.TIME_UP:
        directing.make_hand_the_last(table_id, ruling)
    elif notice.kind not in _NEW_LENGTHS:
        directing.set_paused(table_id, notice.kind in _PAUSES, ruling)
    if notice.kind == Notice.Kind.FIELD_SILENT:
        directing.forgive_time_outs(table_id)


def _ruling_of(notice: Notice) -> Ruling | None:
    """Returns what the players at a table are shown. Some kinds of notice are only in the log."""
    if notice.kind not in list(RulingKind):
        return None
    return Ruling(RulingKind(notice.kind), notice.reason, number=notice.amount or notice.hand_number or 0)
