"""Finds the absent players, and detects a network failure that has disconnected most players."""

from collections.abc import Sized
from datetime import datetime, timedelta
from typing import Final

from django.core.cache import cache
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from tables.live import presence
from tables.live.clock import TIME_OUTS_TO_AUTO_PLAY
from tables.live.table import Damaged, current
from tables.models import Move, Seat, Table
from tournaments.models import Entry, Notice, Round, Tournament
from tournaments.services import entries, schedule

_MIN_SILENCE: Final = timedelta(seconds=2)
_MAX_SILENCE: Final = timedelta(seconds=12)  # a little more than the gap between heartbeats
_GRACE: Final = timedelta(seconds=60)  # for the last players to reconnect, once the network works again


def have_most_disconnected(tournament: Tournament) -> bool:
    """Whether most players have stopped answering, and some are about to lose a turn because of it.

    Silence alone is not enough, because phones sleep between turns. Nor is one player whose clock runs out.
    """
    if tournament.exhibition:
        return False
    seats = list(_seats(tournament))
    playing = [seat for seat in seats if seat.table.status == Table.Status.PLAYING]
    late = [seat for seat in playing if _is_holding_up_play(seat)]
    if len(late) < 2 or not any(map(_is_timing_out, late)):
        return False
    heard = _last_heard(tournament, seats)
    silence = min(max(timedelta(seconds=tournament.clock / 2), _MIN_SILENCE), _MAX_SILENCE)
    silent = {player for player in _not_yet_waited_for(tournament, heard) if heard[player] <= timezone.now() - silence}
    silent_at_tables = [seat for seat in playing if seat.user_id in silent]
    silent_and_late = [seat for seat in late if seat.user_id in silent]
    return len(silent_and_late) >= 2 and _is_most(silent, heard) and _is_most(silent_at_tables, playing)


def have_players_returned(tournament: Tournament, since: datetime) -> bool:
    """Whether a tournament that paused itself at `since` can go on.

    It can when most of the players at the unfinished tables are back (between rounds, most of all players). If they
    stay away while most of all players are back, the network works and they have left, so it goes on after `_GRACE`.
    """
    seats = list(_seats(tournament))
    heard = _last_heard(tournament, seats)
    awaited = [seat.user_id for seat in seats if seat.table.status == Table.Status.PLAYING] or list(heard)
    back = {player for player, at in heard.items() if at > since}
    if not awaited or _is_most(back.intersection(awaited), awaited):
        return True
    if not _is_most(back, heard):
        return False
    now = timezone.now()
    back_at = cache.get_or_set(f"tournaments:back:{tournament.id}:{since.timestamp()}", now, timeout=3600)
    return now - (back_at or now) >= _GRACE


def absentees(finished: Round) -> list[Seat]:
    """Returns the seats of those who were absent from the round, except players who have checked in again since."""
    checked_in_at = dict(entries.checked_in(finished.tournament).values_list("user", "checked_in_at"))
    last_hands = _last_hands_played_in_person(finished)
    absent = []
    for seat in Seat.objects.filter(table__round_table__round=finished).select_related("table"):
        ended = seat.table.finished_at
        if seat.user_id not in checked_in_at or ended is None or (checked_in_at[seat.user_id] or ended) > ended:
            continue
        if _was_absent(seat, ended, last_hands.get((seat.table_id, seat.number), seat.table.hand_count)):
            absent.append(seat)
    return absent


def were_cut_off(finished: Round, absent: list[Seat]) -> bool:
    """Whether so many players timed out that the network must be the cause. A short round can end before a pause."""
    tournament = finished.tournament
    timed_out = {seat.user_id for seat in absent if seat.time_outs and not seat.left}
    if len(timed_out) < 2:
        return False
    heard = _last_heard(tournament, absent)
    return _is_most(_not_yet_waited_for(tournament, heard).intersection(timed_out), heard)


def drop(tournament: Tournament, absent: list[Seat]) -> None:
    """Leaves the absent players out of the next round, and logs it."""
    for seat in absent:
        tournament.entries.filter(user=seat.user_id).update(status=Entry.Status.DROPPED, checked_in_at=None)
        tournament.notices.create(kind=Notice.Kind.DROPPED, player_id=seat.user_id)


def _is_most(some: Sized, everybody: Sized) -> bool:
    return 2 * len(some) > len(everybody)


def _seats(tournament: Tournament) -> QuerySet[Seat]:
    """Returns the latest round's seats whose players are still checked in."""
    return Seat.objects.filter(
        table__round_table__round__tournament=tournament,
        table__round_table__round__number=tournament.round_number,
        user__in=entries.checked_in(tournament).values("user"),
        left=False,
    ).select_related("table")


def _is_holding_up_play(seat: Seat) -> bool:
    """Whether the player's last turn timed out, or they have used half the clock on this turn."""
    table = seat.table
    if seat.auto_play:
        return False
    if seat.time_outs:
        return True
    if table.deadline is None or table.deadline - timezone.now() > timedelta(seconds=table.clock / 2):
        return False
    try:
        return seat in current(table.id).to_act
    except Damaged:
        return False


def _is_timing_out(seat: Seat) -> bool:
    """Whether the player's last turn timed out, or this turn may time out before the tournament is next checked."""
    deadline = seat.table.deadline
    return seat.time_outs > 0 or (deadline is not None and deadline - timezone.now() <= 3 * schedule.POLL)


def _last_heard(tournament: Tournament, seats: list[Seat]) -> dict[int, datetime]:
    """Returns when the server last heard from each checked-in player, by user id."""
    at_tables = {seat.user_id: presence.last_seen(seat) for seat in seats}
    heard = {}
    for player, checked_in_at in entries.checked_in(tournament).values_list("user", "checked_in_at"):
        times = (checked_in_at, at_tables.get(player), presence.last_on_site(player))
        heard[player] = max(filter(None, times), default=tournament.created_at)
    return heard


def _not_yet_waited_for(tournament: Tournament, heard: dict[int, datetime]) -> set[int]:
    """Returns all players except those who were silent through the last automatic pause, and still are.

    An organiser's own pause does not count: the organiser may not have known that the network was down.
    """
    log = tournament.notices
    paused = log.filter(kind=Notice.Kind.FIELD_SILENT).order_by("pk").last()
    endings = [Notice.Kind.RESUMED, Notice.Kind.FIELD_BACK, Notice.Kind.WAIT_ENDED]
    if paused and log.filter(kind__in=endings, pk__gt=paused.pk).exists():
        return {player for player, at in heard.items() if at > paused.made_at}
    return set(heard)


def _last_hands_played_in_person(finished: Round) -> dict[tuple[str, int], int]:
    """Returns, by (table id, seat), the last hand in which the player made a move themselves, or 0."""
    moves = Move.objects.filter(hand__table__round_table__round=finished).values_list("hand__table", "seat")
    latest = moves.annotate(own=Max("hand__number", filter=Q(source=Move.Source.PLAYER), default=0)).order_by()
    return {(table_id, seat): own for table_id, seat, own in latest}


def _was_absent(seat: Seat, ended: datetime, last_hand: int) -> bool:
    if seat.left or last_hand == 0:
        return True
    # An open page does not prove that they are here: the phone may be lying on a desk.
    if seat.time_outs >= TIME_OUTS_TO_AUTO_PLAY and last_hand < seat.table.hand_count:
        return True
    return seat.auto_play and presence.last_seen(seat) < ended - presence.silence_limit(seat.table)
