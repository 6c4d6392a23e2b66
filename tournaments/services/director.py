"""Runs a tournament unattended. Each step follows from what is stored, so `advance` may run late, twice or at once."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from accounts.site import live_settings
from tournaments.models import Notice, Tournament
from tournaments.services import entries, planning, rounds
from tournaments.services.locking import locked

_Step = Callable[[Tournament], None]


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
    is_between_rounds = tournament.status == Tournament.Status.SCHEDULED or tournament.next_round_at
    if is_between_rounds and live_settings.current().maintenance:
        return None
    if tournament.status == Tournament.Status.SCHEDULED:
        return _start_or_call_off if tournament.starts_at <= now else None
    if tournament.next_round_at:
        return _end_break if tournament.next_round_at <= now and not tournament.paused else None
    if tournament.system.shares_deals and rounds.deals_finished(tournament) > rounds.latest(tournament).deals_released:
        return rounds.release_finished_deals
    return None if rounds.still_playing(tournament).exists() else _end_round


# The rest are steps of a change.


def count_the_field(tournament: Tournament) -> int:
    """How many would start now."""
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
    tournament.paused, tournament.next_round_at = False, None


def _start_or_call_off(tournament: Tournament) -> None:
    came = count_the_field(tournament)
    if came >= tournament.min_players:
        start(tournament)
    else:
        tournament.notices.create(kind=Notice.Kind.TOO_FEW_CAME, amount=came)
        conclude(tournament, Tournament.Status.CANCELLED)


def _end_round(tournament: Tournament) -> None:
    rounds.close(tournament)
    if tournament.round_number == tournament.round_count:
        conclude(tournament, Tournament.Status.FINISHED)
    else:
        tournament.next_round_at = timezone.now() + timedelta(seconds=tournament.break_seconds) * settings.DIZHU_PACE


def _end_break(tournament: Tournament) -> None:
    if tournament.system.survivors:
        # Whoever withdrew during the break, even if that ends the event: or a leader could win by leaving.
        rounds.mark_cut(tournament)
    remaining = entries.checked_in(tournament).count()
    if remaining >= tournament.fewest_playable:
        rounds.open_next(tournament)
    else:
        tournament.notices.create(kind=Notice.Kind.TOO_FEW_REMAIN, amount=remaining)
        conclude(tournament, Tournament.Status.FINISHED)
