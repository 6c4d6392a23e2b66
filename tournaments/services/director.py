"""Runs a tournament without an organiser: starts it, opens and closes its rounds, and finishes it.

Each step is decided from the stored rows, so `advance` may run late, twice, or in two processes at once.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db.models import Sum
from django.utils import timezone
from msgspec.structs import replace

from accounts.site.selectors import current_settings
from tables.models import Seat, Table
from tables.models.ruling import Ruling, RulingKind
from tables.services import directing
from tournaments.models import Notice, Tournament
from tournaments.services import attendance, entries, planning, rounds
from tournaments.services.schedule import locked

_Step = Callable[[Tournament], None]
_MAX_AUTOMATIC_PAUSE: Final = timedelta(hours=2)  # after this, we assume that the players have left


def advance(tournament_id: str) -> None:
    """Runs every step that is due. Most calls find nothing to do, and take no lock."""
    unlocked = Tournament.objects.filter(id=tournament_id).first()
    if unlocked and _due_step(unlocked):
        with locked(tournament_id) as tournament:
            while step := _due_step(tournament):
                step(tournament)


def prepare_to_start(tournament: Tournament) -> int:
    """Updates the entries as the start requires, and returns how many players would play."""
    entries.leave_out_those_playing_elsewhere(tournament)
    entries.fill_unclaimed_places(tournament)
    return entries.checked_in(tournament).count()


def start(tournament: Tournament) -> None:
    planning.plan_next_week(tournament)
    tournament.status = Tournament.Status.RUNNING
    rounds.open_next(tournament)


def conclude(tournament: Tournament, status: Tournament.Status) -> None:
    """Finishes or cancels the tournament."""
    if tournament.status == Tournament.Status.SCHEDULED:
        planning.plan_next_week(tournament)
    tournament.status, tournament.finished_at = status, timezone.now()
    tournament.paused, tournament.silent_since, tournament.next_round_at = False, None, None


def set_paused(tournament: Tournament, paused: bool) -> None:
    tournament.paused, tournament.silent_since = paused, None
    for table_id in rounds.playing_ids(tournament):
        directing.set_paused(table_id, paused)
    if tournament.next_round_at and not paused:
        tournament.next_round_at = max(tournament.next_round_at, timezone.now() + _time_added_during_pause(tournament))


def announce(notice: Notice, *, seat: int = 0) -> None:
    """Shows a notice at the table that it names, or else at its player's table, or else at every table in play.

    A kind of notice that has no `RulingKind` with the same value is only in the log.
    """
    if notice.kind not in list(RulingKind):
        return
    tournament = notice.tournament
    tables = Table.objects.filter(
        round_table__round__tournament=tournament, round_table__round__number=tournament.round_number
    )
    seats = Seat.objects.filter(table__in=tables, user=notice.player)
    ruling = Ruling(RulingKind(notice.kind), notice.reason, number=notice.amount or notice.hand_number or 0, seat=seat)
    if notice.table:
        directing.announce([notice.table.table_id], ruling)
    elif notice.player:
        for table_id, number in seats.values_list("table", "number"):
            directing.announce([table_id], replace(ruling, seat=number))
    else:
        directing.announce(list(tables.filter(status=Table.Status.PLAYING).values_list("id", flat=True)), ruling)


def _due_step(tournament: Tournament) -> _Step | None:
    """Returns the function that should run now, or None."""
    now = timezone.now()
    if tournament.is_over:
        return None
    if tournament.silent_since:
        if attendance.have_players_returned(tournament, tournament.silent_since):
            return _resume_with_players
        if now - tournament.silent_since >= _MAX_AUTOMATIC_PAUSE:
            return _resume_without_players
    is_between_rounds = tournament.status == Tournament.Status.SCHEDULED or tournament.next_round_at
    if is_between_rounds and current_settings().maintenance:
        return None
    if tournament.status == Tournament.Status.SCHEDULED:
        return _start_or_cancel if tournament.starts_at <= now else None
    if tournament.next_round_at:
        return _end_break if tournament.next_round_at <= now and not tournament.paused else None
    if (
        tournament.format_rules.shares_deals
        and rounds.deals_finished(tournament) > rounds.latest(tournament).deals_released
    ):
        return rounds.release_finished_deals
    if not rounds.still_playing(tournament).exists():
        return _end_round
    return _pause_for_players if not tournament.paused and attendance.have_most_disconnected(tournament) else None


def _time_added_during_pause(tournament: Tournament) -> timedelta:
    paused = tournament.notices.filter(kind__in=[Notice.Kind.PAUSED, Notice.Kind.FIELD_SILENT]).latest("pk")
    added = tournament.notices.filter(kind=Notice.Kind.TIME_ADDED, table=None, pk__gt=paused.pk)
    return timedelta(seconds=added.aggregate(seconds=Sum("amount", default=0))["seconds"])


def _pause_for_players(tournament: Tournament) -> None:
    set_paused(tournament, True)
    tournament.silent_since = timezone.now()
    for table_id in rounds.playing_ids(tournament):
        directing.forgive_time_outs(table_id)
    announce(tournament.notices.create(kind=Notice.Kind.FIELD_SILENT))


def _resume_with_players(tournament: Tournament) -> None:
    set_paused(tournament, False)
    if tournament.next_round_at:  # give the other players time to reconnect
        tournament.next_round_at = max(tournament.next_round_at, _end_of_break(tournament))
    announce(tournament.notices.create(kind=Notice.Kind.FIELD_BACK))


def _resume_without_players(tournament: Tournament) -> None:
    set_paused(tournament, False)
    tournament.notices.create(kind=Notice.Kind.WAIT_ENDED)


def _start_or_cancel(tournament: Tournament) -> None:
    came = prepare_to_start(tournament)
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
        _pause_for_players(tournament)
    entries.promote(tournament)
    rounds.cut(tournament)
    tournament.next_round_at = _end_of_break(tournament)


def _end_of_break(tournament: Tournament) -> datetime:
    pace: float = settings.DIZHU_PACE
    return timezone.now() + timedelta(seconds=tournament.break_seconds) * pace


def _end_break(tournament: Tournament) -> None:
    entries.leave_out_those_playing_elsewhere(tournament)
    if tournament.format_rules.survivors:
        # Eliminate those who withdrew in the break, even if that ends the tournament. Otherwise a leader could win by
        # leaving.
        rounds.mark_cut(tournament)
    remaining = entries.checked_in(tournament).count()
    if remaining >= tournament.min_players_to_play:
        rounds.open_next(tournament)
    else:
        tournament.notices.create(kind=Notice.Kind.TOO_FEW_REMAIN, amount=remaining)
        conclude(tournament, Tournament.Status.FINISHED)
