"""Runs a tournament unattended. Each step follows from what is stored, so `advance` may run late, twice or at once."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone

from accounts.site.selectors import current_settings
from tables.services import directing
from tournaments.models import Notice, Tournament
from tournaments.selectors import lists
from tournaments.services import attendance, entries, planning, rounds
from tournaments.services.schedule import locked

_Step = Callable[[Tournament], None]
_LONGEST_WAIT: Final = timedelta(hours=2)  # for a silent field; then it is taken to have gone home


def advance(tournament_id: str) -> None:
    """Does all that is due. Most calls find nothing, and take no lock."""
    seen = Tournament.objects.filter(id=tournament_id).first()
    if seen and _due_step(seen):
        with locked(tournament_id) as tournament:
            while step := _due_step(tournament):
                step(tournament)


def _due_step(tournament: Tournament) -> _Step | None:
    now = timezone.now()
    if tournament.is_over:
        return None
    if tournament.silent_since:
        if attendance.is_back(tournament, tournament.silent_since):
            return _resume_with_the_field
        if now - tournament.silent_since >= _LONGEST_WAIT:
            return _resume_without_the_field
    is_between_rounds = tournament.status == Tournament.Status.SCHEDULED or tournament.next_round_at
    if is_between_rounds and current_settings().maintenance:
        return None
    if tournament.status == Tournament.Status.SCHEDULED:
        return _start_or_call_off if tournament.starts_at <= now else None
    if tournament.next_round_at:
        return _end_break if tournament.next_round_at <= now and not tournament.paused else None
    if tournament.system.shares_deals and rounds.deals_finished(tournament) > rounds.latest(tournament).deals_released:
        return rounds.release_finished_deals
    if not rounds.still_playing(tournament).exists():
        return _end_round
    return _wait_for_the_field if not tournament.paused and attendance.has_gone_silent(tournament) else None


# The rest are steps of a change.


def count_the_field(tournament: Tournament) -> int:
    """How many would start now."""
    entries.leave_out_those_playing_elsewhere(tournament)
    entries.fill_unclaimed_places(tournament)
    return entries.checked_in(tournament).count()


def start(tournament: Tournament) -> None:
    planning.plan_next_week(tournament)
    tournament.status = Tournament.Status.RUNNING
    rounds.open_next(tournament)


def conclude(tournament: Tournament, status: Tournament.Status) -> None:
    if tournament.status == Tournament.Status.SCHEDULED:
        planning.plan_next_week(tournament)
    tournament.status, tournament.finished_at = status, timezone.now()
    tournament.paused, tournament.silent_since, tournament.next_round_at = False, None, None


def set_paused(tournament: Tournament, paused: bool) -> None:
    tournament.paused, tournament.silent_since = paused, None
    for table_id in rounds.playing_ids(tournament):
        directing.set_paused(table_id, paused)
    if tournament.next_round_at and not paused:
        tournament.next_round_at = max(tournament.next_round_at, timezone.now() + _added_in_the_pause(tournament))


def _added_in_the_pause(tournament: Tournament) -> timedelta:
    paused = tournament.notices.filter(kind__in=[Notice.Kind.PAUSED, Notice.Kind.FIELD_SILENT]).latest("pk")
    added = tournament.notices.filter(kind=Notice.Kind.TIME_ADDED, table=None, pk__gt=paused.pk)
    return timedelta(seconds=added.aggregate(seconds=Sum("amount", default=0))["seconds"])


def _wait_for_the_field(tournament: Tournament) -> None:
    set_paused(tournament, True)
    tournament.silent_since = timezone.now()
    for table_id in rounds.playing_ids(tournament):
        directing.forgive_time_outs(table_id)
    lists.announce(tournament.notices.create(kind=Notice.Kind.FIELD_SILENT))


def _resume_with_the_field(tournament: Tournament) -> None:
    set_paused(tournament, False)
    if tournament.next_round_at:  # the rest need a moment to reconnect
        tournament.next_round_at = max(tournament.next_round_at, _end_of_break(tournament))
    lists.announce(tournament.notices.create(kind=Notice.Kind.FIELD_BACK))


def _resume_without_the_field(tournament: Tournament) -> None:
    set_paused(tournament, False)
    tournament.notices.create(kind=Notice.Kind.WAIT_ENDED)


def _start_or_call_off(tournament: Tournament) -> None:
    came = count_the_field(tournament)
    if came >= tournament.min_players:
        start(tournament)
    else:
        tournament.notices.create(kind=Notice.Kind.TOO_FEW_CAME, amount=came)
        conclude(tournament, Tournament.Status.CANCELLED)


def _end_round(tournament: Tournament) -> None:
    finished = rounds.close(tournament)
    if tournament.round_number == tournament.round_count:
        conclude(tournament, Tournament.Status.FINISHED)
        return
    absent = [] if tournament.exhibition else attendance.absentees(finished)
    if not attendance.were_cut_off(finished, absent):
        attendance.drop(tournament, absent)
    elif not tournament.paused:
        _wait_for_the_field(tournament)
    entries.promote(tournament)
    rounds.cut(tournament)
    tournament.next_round_at = _end_of_break(tournament)


def _end_of_break(tournament: Tournament) -> datetime:
    pace: float = settings.DIZHU_PACE
    return timezone.now() + timedelta(seconds=tournament.break_seconds) * pace


def _end_break(tournament: Tournament) -> None:
    entries.leave_out_those_playing_elsewhere(tournament)
    if tournament.system.survivors:
        # Whoever withdrew during the break, even if that ends the event: or a leader could win by leaving.
        rounds.mark_cut(tournament)
    remaining = entries.checked_in(tournament).count()
    if remaining >= tournament.fewest_playable:
        rounds.open_next(tournament)
    else:
        tournament.notices.create(kind=Notice.Kind.TOO_FEW_REMAIN, amount=remaining)
        conclude(tournament, Tournament.Status.FINISHED)
