"""Who did not come to a round, or walked out of it."""

from datetime import datetime, timedelta
from typing import Final

from django.db.models import Count, Q

from tables.models import Move, Seat
from tables.services import presence
from tournaments.models import Entry, Notice, Round
from tournaments.services import entries

_MOST_PATIENCE: Final = timedelta(seconds=60)


def drop_absentees(finished: Round) -> None:
    """A step of a change. Whoever has checked in again since their table finished is here after all."""
    tournament = finished.tournament
    playing = {entry.user_id: entry for entry in entries.checked_in(tournament)}
    idle = _idle_seats(finished)
    for seat in Seat.objects.filter(table__round_table__round=finished).select_related("table"):
        entry, ended = playing.get(seat.user_id or 0), seat.table.finished_at
        if entry is None or ended is None or (entry.checked_in_at and entry.checked_in_at > ended):
            continue
        if (seat.table_id, seat.number) in idle or _walked_out(seat, ended):
            entry.status, entry.checked_in_at = Entry.Status.DROPPED, None
            entry.save()
            tournament.notices.create(kind=Notice.Kind.DROPPED, player_id=entry.user_id)


def _idle_seats(finished: Round) -> set[tuple[str, int]]:
    """Those that had turns and took none themselves."""
    moves = Move.objects.filter(hand__table__round_table__round=finished).values_list("hand__table", "seat")
    counted = moves.annotate(own=Count("pk", filter=Q(source=Move.Source.PLAYER))).order_by()
    return {(table_id, seat) for table_id, seat, own in counted if not own}


def _walked_out(seat: Seat, ended: datetime) -> bool:
    """They left, or ended the round on auto-play after two turns or a minute of silence."""
    patience = min(timedelta(seconds=2 * seat.table.clock), _MOST_PATIENCE)
    return seat.left or (seat.auto_play and presence.last_seen(seat) < ended - patience)
