"""Finds the absent players, and detects a network failure that has disconnected most players."""

import random
from collections.abc import Sequence, Sized
from datetime import datetime, timedelta
from typing import Final

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.common.aggregates import values_of
from accounts.common.pacing import batched, paced
from tables.live import presence
from tables.live.clock import TIME_OUTS_TO_AUTO_PLAY
from tables.live.table import Damaged, current
from tables.models import Move, Seat, Table
from tournaments.models import Entry, Notice, Round, Tournament
from tournaments.services import entries, rounds, schedule

_MIN_SILENCE: Final = timedelta(seconds=2)
_MAX_SILENCE: Final = timedelta(seconds=12)  # a little more than the gap between heartbeats
_GRACE: Final = timedelta(seconds=60)  # for the last players to reconnect, once the network works again
_TIMING_OUT: Final = 3 * schedule.POLL
_SAMPLED_TABLES: Final = 20
_PRESENCE_BATCH: Final = 200


def have_most_disconnected(tournament: Tournament) -> bool:
    """Whether most players have stopped answering, and some are about to lose a turn because of it.

    Silence alone is not enough, because phones sleep between turns. Nor is one player whose clock runs out.
    """
    if tournament.exhibition or not _may_most_be_silent(tournament):
        return False
    seats = _loaded(_seats(tournament))
    playing = [seat for seat in seats if seat.table.status == Table.Status.PLAYING]
    late = [seat for seat in paced(playing) if _is_holding_up_play(seat)]
    if len(late) < 2 or not any(map(_is_timing_out, late)):
        return False
    heard = _last_heard(tournament, seats)
    silent_since = _start_of_silence(tournament)
    silent = {player for player in _not_yet_waited_for(tournament, heard) if heard[player] <= silent_since}
    silent_at_tables = [seat for seat in playing if seat.user_id in silent]
    silent_and_late = [seat for seat in late if seat.user_id in silent]
    return len(silent_and_late) >= 2 and _is_most(silent, heard) and _is_most(silent_at_tables, playing)


def have_players_returned(tournament: Tournament, since: datetime) -> bool:
    """Whether a tournament that paused itself at `since` can go on.

    It can when most of the players at the unfinished tables are back (between rounds, most of all players). If they
    stay away while most of all players are back, the network works and they have left, so it goes on after `_GRACE`.
    """
    seats = _loaded(_seats(tournament))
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
    checked_in_at = _check_in_times(entries.checked_in(finished.tournament))
    moves = Move.objects.filter(hand__table=OuterRef("table"), seat=OuterRef("number"))
    own_moves = moves.filter(source=Move.Source.PLAYER)
    never_moved = Q(~Exists(own_moves), Exists(moves))
    doubtful = Seat.objects.filter(
        Q(left=True) | Q(auto_play=True) | Q(time_outs__gte=TIME_OUTS_TO_AUTO_PLAY) | never_moved,
        table__round_table__round=finished,
        user__isnull=False,
    )
    last_own_hand = Subquery(own_moves.order_by("-hand__deal_number").values("hand__number")[:1])
    with_turns = doubtful.filter(Exists(moves)).values_list("pk", Coalesce(last_own_hand, 0))
    last_hands = dict(paced(with_turns.iterator()))
    absent = []
    for seat in paced(_loaded(doubtful)):
        ended = seat.table.finished_at
        if seat.user_id not in checked_in_at or ended is None or (checked_in_at[seat.user_id] or ended) > ended:
            continue
        if _was_absent(seat, ended, last_hands.get(seat.pk, seat.table.hand_count)):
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


def drop(tournament: Tournament, absent: Sequence[Seat]) -> None:
    """Leaves the absent players out of the next round, and logs it, unless they have just checked in or withdrawn."""
    ended = {seat.user_id: seat.table.finished_at for seat in absent}
    checked_in_at = _check_in_times(entries.checked_in(tournament).filter(user__in=ended))
    gone = [player for player, at in checked_in_at.items() if not (at and at > (ended[player] or at))]
    tournament.entries.filter(user__in=gone).update(status=Entry.Status.DROPPED, checked_in_at=None)
    entries.log_about(tournament, Notice.Kind.DROPPED, gone)


def _may_most_be_silent(tournament: Tournament) -> bool:
    """A quick look at a few tables, so that a round in play costs the same at any size. It is asked every few seconds.

    It says no only if under a quarter of their players are silent, so it hardly ever misses a real failure.
    """
    playing = rounds.still_playing(tournament)
    if not playing.filter(
        Q(deadline__lte=timezone.now() + _TIMING_OUT) | Q(seats__time_outs__gt=0, seats__auto_play=False)
    ).exists():
        return False
    table_ids = values_of(playing, "id")
    sample = _seats(tournament).filter(table__in=random.sample(table_ids, min(len(table_ids), _SAMPLED_TABLES)))
    seats, silent_since = list(sample), _start_of_silence(tournament)
    return 4 * sum(at <= silent_since for at in presence.last_seen_of(seats)) >= len(seats)


def _start_of_silence(tournament: Tournament) -> datetime:
    return timezone.now() - min(max(timedelta(seconds=tournament.clock / 2), _MIN_SILENCE), _MAX_SILENCE)


def _check_in_times(checked_in: QuerySet[Entry]) -> dict[int, datetime | None]:
    return dict(paced(checked_in.values_list("user", "checked_in_at").iterator()))


def _loaded(seats: QuerySet[Seat]) -> list[Seat]:
    """Returns the seats with those fields of their tables that are needed here."""
    of_table = (f"table__{name}" for name in ("status", "clock", "deadline", "finished_at", "hand_count"))
    own = ("number", "user", "auto_play", "left", "time_outs")
    return list(paced(seats.select_related("table").only(*own, *of_table).iterator()))


def _is_most(some: Sized, everybody: Sized) -> bool:
    return 2 * len(some) > len(everybody)


def _seats(tournament: Tournament) -> QuerySet[Seat]:
    """Returns the latest round's seats whose players are still checked in."""
    return Seat.objects.filter(
        table__round_table__round__tournament=tournament,
        table__round_table__round__number=tournament.round_number,
        left=False,
    ).filter(Exists(entries.checked_in(tournament).filter(user=OuterRef("user"))))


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
    return seat.time_outs > 0 or (deadline is not None and deadline - timezone.now() <= _TIMING_OUT)


def _last_heard(tournament: Tournament, seats: list[Seat]) -> dict[int, datetime]:
    """Returns when the server last heard from each checked-in player, by user id."""
    at_tables: dict[int | None, datetime] = {}
    for some in paced(batched(seats, _PRESENCE_BATCH)):
        at_tables.update(zip((seat.user_id for seat in some), presence.last_seen_of(some), strict=True))
    checked_in_at, heard = _check_in_times(entries.checked_in(tournament)), {}
    for players in paced(batched(list(checked_in_at), _PRESENCE_BATCH)):
        on_site = presence.last_on_site_of(players)
        for player in players:
            times = (checked_in_at[player], at_tables.get(player), on_site.get(player))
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


def _was_absent(seat: Seat, ended: datetime, last_hand: int) -> bool:
    """`last_hand` is the last in which they moved in person: 0 if in none, and the table's last if they had no turn."""
    if seat.left or last_hand == 0:
        return True
    # An open page does not prove that they are here: the phone may be lying on a desk.
    if seat.time_outs >= TIME_OUTS_TO_AUTO_PLAY and last_hand < seat.table.hand_count:
        return True
    return seat.auto_play and presence.last_seen(seat) < ended - presence.silence_limit(seat.table)
