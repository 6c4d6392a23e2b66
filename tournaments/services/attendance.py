"""Who did not come to a round, or walked out of it."""

from datetime import datetime

from django.db.models import Max, Q

from tables.models import Move, Seat
from tables.services import presence
from tables.services.clock import TIME_OUTS_TO_AUTO_PLAY
from tournaments.models import Entry, Notice, Round
from tournaments.services import entries


def drop_absentees(finished: Round) -> None:
    """A step of a change. Whoever has checked in again since their table finished is here after all."""
    tournament = finished.tournament
    playing = {entry.user_id: entry for entry in entries.checked_in(tournament)}
    last_hands = _last_hands_played_in_person(finished)
    for seat in Seat.objects.filter(table__round_table__round=finished).select_related("table"):
        entry, ended = playing.get(seat.user_id or 0), seat.table.finished_at
        if entry is None or ended is None or (entry.checked_in_at and entry.checked_in_at > ended):
            continue
        if _was_absent(seat, ended, last_hands.get((seat.table_id, seat.number), seat.table.hand_count)):
            entry.status, entry.checked_in_at = Entry.Status.DROPPED, None
            entry.save()
            tournament.notices.create(kind=Notice.Kind.DROPPED, player_id=entry.user_id)


def _last_hands_played_in_person(finished: Round) -> dict[tuple[str, int], int]:
    """For each seat that had a turn, the number of the last hand in which it took one itself, or 0."""
    moves = Move.objects.filter(hand__table__round_table__round=finished).values_list("hand__table", "seat")
    latest = moves.annotate(own=Max("hand__number", filter=Q(source=Move.Source.PLAYER), default=0)).order_by()
    return {(table_id, seat): own for table_id, seat, own in latest}


def _was_absent(seat: Seat, ended: datetime, last_hand: int) -> bool:
    if seat.left or last_hand == 0:
        return True
    # An open page proves nothing: the phone may be lying on the table.
    if seat.time_outs >= TIME_OUTS_TO_AUTO_PLAY and last_hand < seat.table.hand_count:
        return True
    return seat.auto_play and presence.last_seen(seat) < ended - presence.patience(seat.table)
