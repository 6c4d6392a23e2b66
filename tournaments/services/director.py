"""Runs a tournament without an organiser: starts it, opens and closes its rounds, and finishes it.

Each step is decided from the stored rows, so `advance` may run late, twice, or in two processes at once. A step reads
and computes with no lock, and then writes in short transactions, because on SQLite every move waits for those.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.core.cache import cache
from django.db.models import Sum
from django.utils import timezone

from accounts.common.pacing import batched, paced
from accounts.site.selectors import current_settings
from tournaments.models import Notice, Tournament
from tournaments.models.tournament import CHECK_IN
from tournaments.services import attendance, broadcasts, closing, entries, opening, rounds, schedule, series
from tournaments.services.schedule import Outdated, relocked

_Step = Callable[[Tournament], None]
_MAX_AUTOMATIC_PAUSE: Final = timedelta(hours=2)  # after this, we assume that the players have left
_WORK_SECONDS: Final = 2  # then a task makes way for other tournaments
_RULING_SECONDS: Final = 10  # then a task does the rest
_LOST_AFTER_SECONDS: Final = 10
_DROPS_PER_TRANSACTION: Final = 50


def advance(tournament_id: str) -> None:
    """The task. A tournament is queued again while it works, so it leaves at once if somebody is at work on it."""
    if cache.add(_at_work(tournament_id), True, _LOST_AFTER_SECONDS):
        _run_due_steps(tournament_id, _WORK_SECONDS)


def carry_out_ruling(tournament_id: str) -> None:
    """Works in the organiser's request, so that the answer comes when the ruling has reached every table."""
    _run_due_steps(tournament_id, _RULING_SECONDS)


def prepare_to_start(tournament: Tournament) -> int:
    """Updates the entries as the start requires, and returns how many players would play."""
    entries.leave_out_those_playing_elsewhere(tournament)
    entries.fill_unclaimed_places(tournament)
    return entries.checked_in(tournament).count()


def conclude(tournament: Tournament, status: Tournament.Status) -> None:
    """Finishes or cancels the tournament."""
    if tournament.status == Tournament.Status.SCHEDULED:
        series.plan_next_week(tournament)
    tournament.status, tournament.finished_at = status, timezone.now()
    tournament.paused, tournament.paused_at, tournament.silent_since = False, None, None
    tournament.next_round_at, tournament.awaits_organiser, tournament.check_in_from = None, False, None
    tournament.is_opening, tournament.round_ends_at = False, None


def finish(tournament: Tournament) -> None:
    closing.close(tournament)
    conclude(tournament, Tournament.Status.FINISHED)


def end_round(seen: Tournament) -> None:
    """Closes a round that is not the last: drops the absent, makes the cut, and begins the break."""
    finished = rounds.latest(seen)
    absent = [] if seen.exhibition else attendance.absentees(finished)
    were_cut_off = attendance.were_cut_off(finished, absent)
    if not were_cut_off:
        for batch in paced(batched(absent, _DROPS_PER_TRANSACTION)):
            with relocked(seen) as tournament:
                attendance.drop(tournament, batch)
    cut = closing.decide_cut(seen)
    with relocked(seen) as tournament:
        closing.close(tournament)
        if were_cut_off and not tournament.paused:
            _pause_for_players(tournament)
        entries.promote(tournament)
        if cut:
            closing.make_cut(tournament, cut)
        plan_break(tournament)


def plan_break(tournament: Tournament) -> None:
    """Sets what the next round waits for. If its check-in has yet to open, everybody must check in again."""
    date, soonest = tournament.date_of(tournament.round_number + 1), _end_of_break(tournament)
    tournament.awaits_organiser = tournament.opens_by_hand
    tournament.next_round_at = None if tournament.opens_by_hand else max(soonest, date or soonest)
    if date and date - CHECK_IN > timezone.now() and not tournament.is_cards:
        entries.check_everybody_out(tournament)
        tournament.check_in_from = date - CHECK_IN
    elif tournament.check_in_from:  # the round has been brought forward
        tournament.check_in_from = min(tournament.check_in_from, timezone.now())


def set_paused(tournament: Tournament, paused: bool) -> None:
    """The tables follow when the caller announces its notice."""
    now = timezone.now()
    if tournament.round_ends_at and tournament.paused_at:  # a pause uses none of the time limit
        tournament.round_ends_at += now - tournament.paused_at
    tournament.paused, tournament.paused_at, tournament.silent_since = paused, now if paused else None, None
    if tournament.next_round_at and not paused:
        tournament.next_round_at = max(tournament.next_round_at, now + _time_added_during_pause(tournament))


def _at_work(tournament_id: str) -> str:
    """The cache key that stops two workers from doing the same work. They would do no harm."""
    return f"tournaments:advancing:{tournament_id}"


def _run_due_steps(tournament_id: str, seconds: float) -> None:
    """Usually nothing is due. What is still due after `seconds` is queued."""
    stop_at = time.monotonic() + seconds
    try:
        for step, seen in paced(_due_steps(tournament_id)):
            cache.set(_at_work(tournament_id), True, _LOST_AFTER_SECONDS)
            with suppress(Outdated):
                step(seen)
            if time.monotonic() > stop_at:
                break
        else:
            return
    finally:
        cache.delete(_at_work(tournament_id))
    schedule.queue(tournament_id)


def _due_steps(tournament_id: str) -> Iterator[tuple[_Step, Tournament]]:
    while (seen := Tournament.objects.filter(id=tournament_id).first()) and (step := _due_step(seen)):
        yield step, seen


def _due_step(tournament: Tournament) -> _Step | None:
    """Returns the function that should run now, or None. That function takes the lock itself."""
    now = timezone.now()
    if broadcasts.unfinished(tournament).exists():
        return _with_lock(broadcasts.send_next_batch)
    if tournament.is_over:
        if not tournament.rounds.filter(finished_at=None).exists():
            return None
        return closing.release_deal if closing.has_deal_to_release(tournament) else _with_lock(closing.close)
    if tournament.silent_since:
        if attendance.have_players_returned(tournament, tournament.silent_since):
            return _with_lock(_resume_with_players)
        if now - tournament.silent_since >= _MAX_AUTOMATIC_PAUSE:
            return _with_lock(_resume_without_players)
    may_deal = not (tournament.paused or current_settings().maintenance)
    if tournament.status == Tournament.Status.SCHEDULED:
        return _start_or_cancel if may_deal and tournament.starts_at <= now and not tournament.opens_by_hand else None
    if tournament.next_round_at:
        return _end_break if may_deal and tournament.next_round_at <= now else None
    if tournament.is_opening:
        return opening.open_batch if may_deal else None
    return None if tournament.awaits_organiser or tournament.is_cards else _due_step_of_round(tournament)


def _due_step_of_round(tournament: Tournament) -> _Step | None:
    is_finished = not rounds.still_playing(tournament).exists()  # asked first, so that no deal is left unreleased
    if closing.has_deal_to_release(tournament):
        return closing.release_deal
    if is_finished:
        return _with_lock(finish) if tournament.round_number == tournament.round_count else end_round
    if tournament.time_left == timedelta() and not tournament.is_time_up:
        return _with_lock(_call_time)
    if not tournament.paused and attendance.have_most_disconnected(tournament):
        return _with_lock(_pause_for_players)
    return None


def _with_lock(write: Callable[[Tournament], None]) -> _Step:
    def step(seen: Tournament) -> None:
        with relocked(seen) as tournament:
            write(tournament)

    return step


def _time_added_during_pause(tournament: Tournament) -> timedelta:
    paused = tournament.notices.filter(kind__in=[Notice.Kind.PAUSED, Notice.Kind.FIELD_SILENT]).latest("pk")
    added = tournament.notices.filter(kind=Notice.Kind.TIME_ADDED, table=None, pk__gt=paused.pk)
    return timedelta(seconds=added.aggregate(seconds=Sum("amount", default=0))["seconds"])


def _call_time(tournament: Tournament) -> None:
    tournament.is_time_up = True
    broadcasts.announce(tournament.notices.create(kind=Notice.Kind.TIME_UP, amount=tournament.round_number))


def _pause_for_players(tournament: Tournament) -> None:
    set_paused(tournament, True)
    tournament.silent_since = timezone.now()
    broadcasts.announce(tournament.notices.create(kind=Notice.Kind.FIELD_SILENT))


def _resume_with_players(tournament: Tournament) -> None:
    set_paused(tournament, False)
    if tournament.next_round_at:  # give the other players time to reconnect
        tournament.next_round_at = max(tournament.next_round_at, _end_of_break(tournament))
    broadcasts.announce(tournament.notices.create(kind=Notice.Kind.FIELD_BACK))


def _resume_without_players(tournament: Tournament) -> None:
    set_paused(tournament, False)
    broadcasts.announce(tournament.notices.create(kind=Notice.Kind.WAIT_ENDED))


def _start_or_cancel(seen: Tournament) -> None:
    draw = opening.draw(seen)
    with relocked(seen) as tournament:
        came = prepare_to_start(tournament)
        if came >= tournament.min_players:
            opening.begin(tournament, draw)
        else:
            tournament.notices.create(kind=Notice.Kind.TOO_FEW_CAME, amount=came)
            conclude(tournament, Tournament.Status.CANCELLED)


def _end_of_break(tournament: Tournament) -> datetime:
    pace: float = settings.DIZHU_PACE
    return timezone.now() + timedelta(seconds=tournament.break_seconds) * pace


def _end_break(seen: Tournament) -> None:
    draw = opening.draw(seen)
    with relocked(seen) as tournament:
        entries.leave_out_those_playing_elsewhere(tournament)
        remaining = entries.checked_in(tournament).count()
        if remaining >= _fewest_to_go_on(tournament):
            opening.begin(tournament, draw)
        elif tournament.check_in_from:  # one bad evening must not end a league
            tournament.notices.create(kind=Notice.Kind.ROUND_WAITS, amount=tournament.round_number + 1)
            tournament.next_round_at, tournament.awaits_organiser = None, True
        else:
            if tournament.format_rules.survivors:  # otherwise a leader could win by leaving
                entries.mark_cut(tournament)
            tournament.notices.create(kind=Notice.Kind.TOO_FEW_REMAIN, amount=remaining)
            conclude(tournament, Tournament.Status.FINISHED)


def _fewest_to_go_on(tournament: Tournament) -> int:
    """A league's evening needs as many as its first did, unless cuts have made the field smaller."""
    if not tournament.check_in_from:
        return tournament.min_players_to_play
    has_cuts = tournament.format_of(tournament.round_number + 1).survivors
    return max(tournament.min_players_to_play, 2) if has_cuts else tournament.min_players
