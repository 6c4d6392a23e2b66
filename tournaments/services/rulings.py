"""An organiser's rulings. Each takes a reason, and returns the `Notice` that it added to the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, InvalidField, Missing
from accounts.models import User
from accounts.sanctions.selectors import refusal_to_speak
from tables.live import settle
from tables.live.table import current
from tables.models import Hand
from tables.services import directing, seating
from tournaments.models import Entry, Notice, Placement, RoundTable, Tournament
from tournaments.models.notice import MAX_REASON
from tournaments.selectors import access
from tournaments.services import broadcasts, director, entries, opening, planning, rounds, series
from tournaments.services.schedule import locked

_MAX_ADDED_SECONDS: Final = 3600
_MAX_CORRECTION: Final = 1_000_000
_WITH_WORK_TO_FOLLOW: Final = (
    Notice.Kind.STARTED,
    Notice.Kind.ROUND_OPENED,
    Notice.Kind.FINISHED,
    Notice.Kind.CANCELLED,
)


def start_now(tournament_id: str, by: User, *, reason: str = "") -> Notice:
    """Starts with the players who have checked in. If there are too few, nothing changes."""
    seen = access.find(tournament_id)
    access.require_organiser(seen.club, by)
    draw = opening.draw(seen) if seen.status == Tournament.Status.SCHEDULED else None
    needs_reason = not seen.opens_by_hand
    with ruling(tournament_id, by, Notice.Kind.STARTED, reason, needs_reason=needs_reason) as (tournament, notice):
        entries.require_not_started(tournament)
        if draw is None or tournament.stage != seen.stage:  # the settings have just been changed
            draw = opening.draw(tournament)
        if director.prepare_to_start(tournament) < tournament.min_players:
            raise too_few_players(tournament, tournament.min_players)
        tournament.starts_at = timezone.now()
        opening.begin(tournament, draw)
    return notice


def pause(tournament_id: str, by: User, *, reason: str) -> Notice:
    """Stops every table's clock, and delays the next round. During an automatic pause, makes it last until `resume`."""
    with ruling(tournament_id, by, Notice.Kind.PAUSED, reason) as (tournament, notice):
        require_running(tournament)
        if tournament.paused and not tournament.silent_since:
            raise Conflict("already_paused", _("This tournament is already paused."))
        director.set_paused(tournament, True)
    return notice


def resume(tournament_id: str, by: User, *, reason: str) -> Notice:
    with ruling(tournament_id, by, Notice.Kind.RESUMED, reason) as (tournament, notice):
        if not tournament.paused:
            raise Conflict("not_paused", _("This tournament is not paused."))
        director.set_paused(tournament, False)
    return notice


def add_time(tournament_id: str, by: User, *, seconds: int, table_id: str | None = None, reason: str) -> Notice:
    """Adds time at one table. Without `table_id`: at every table and to the time limit, or to the wait for a round."""
    with ruling(tournament_id, by, Notice.Kind.TIME_ADDED, reason) as (tournament, notice):
        entries.require_not_over(tournament)
        planning.check_range("seconds", seconds, 1, _MAX_ADDED_SECONDS)
        notice.amount = seconds
        if table_id:
            notice.table = _playing_table(tournament, table_id)
            directing.add_time(table_id, seconds)
        elif tournament.status == Tournament.Status.SCHEDULED:
            tournament.starts_at += timedelta(seconds=seconds)
        elif tournament.next_round_at:
            tournament.next_round_at = max(tournament.next_round_at, timezone.now()) + timedelta(seconds=seconds)
        elif (left := tournament.time_left) is not None and not tournament.is_time_up:
            tournament.round_ends_at = (tournament.paused_at or timezone.now()) + left + timedelta(seconds=seconds)
        elif tournament.is_cards or tournament.awaits_organiser:
            raise Conflict("no_clock", _("No clock is running now."))
        elif not rounds.is_in_play(tournament):
            raise Conflict("not_playing", _("The round has just ended. Try again in a moment."))
    return notice


def substitute(tournament_id: str, by: User, *, table_id: str, seat: int, user: User | None, reason: str) -> Notice:
    """Gives a seat and its hand in play to `user`, or to a bot if None. The player who sat there is withdrawn."""
    with ruling(tournament_id, by, Notice.Kind.SUBSTITUTED, reason, seat=seat) as (tournament, notice):
        notice.table, notice.substitute = _playing_table(tournament, table_id), user
        notice.player = _replace_player(tournament, notice.table, seat, user)
    return notice


def void_hand(
    tournament_id: str, by: User, *, table_id: str, hand_number: int, reason: str, as_admin: bool = False
) -> Notice:
    """Voids the hand in play or an earlier one, even after the tournament's end. It is not played again."""
    with ruling(tournament_id, by, Notice.Kind.HAND_VOIDED, reason, as_admin=as_admin) as (tournament, notice):
        notice.table, notice.hand_number = _table(tournament, table_id), hand_number
        planning.check_range("hand_number", hand_number, 1, tournament.hands_per_round)
        if Hand.objects.filter(table=table_id, number=hand_number, voided=True).exists():
            raise Conflict("already_voided", _("That hand has already been voided."))
        settle.void_hand(table_id, hand_number)
        directing.set_paused(table_id, tournament.paused)  # while it was damaged, it may have missed a pause or its end
    return notice


def correct_score(tournament_id: str, by: User, *, user: User, amount: int, reason: str) -> Notice:
    """Adds `amount` (which may be negative) to a score, even after the end. Past seatings and cuts do not change."""
    with ruling(tournament_id, by, Notice.Kind.SCORE_CORRECTED, reason) as (tournament, notice):
        planning.check_range("amount", amount, -_MAX_CORRECTION, _MAX_CORRECTION)
        if amount == 0:
            raise InvalidField("amount", "empty_correction", _("Say how many points to add, or to take away."))
        entry = entries.entry_of(tournament, user)
        if entry is None or not entry.ranked:
            raise Conflict("not_ranked", _("That player is not in the standings."))
        if tournament.is_in_final and tournament.is_final(entry.cut_after or tournament.round_number):
            notice.details = {"final": True}
        notice.player, notice.amount = user, amount
    return notice


def check_in(tournament_id: str, by: User, *, user: User, reason: str) -> Notice:
    """Checks a player in. An organiser may do so before check-in opens, and after withdrawing that player."""
    if earlier := _earlier_identical_ruling(tournament_id, by, Notice.Kind.CHECKED_IN, user, Entry.Status.CHECKED_IN):
        return earlier
    with ruling(tournament_id, by, Notice.Kind.CHECKED_IN, reason) as (tournament, notice):
        access.require_candidate(tournament, user)
        notice.player = entries.admit(tournament, user).user
    return notice


def withdraw(tournament_id: str, by: User, *, user: User, reason: str) -> Notice:
    """Withdraws a player. Only an organiser can undo it."""
    if earlier := _earlier_identical_ruling(tournament_id, by, Notice.Kind.WITHDRAWN, user, Entry.Status.WITHDRAWN):
        return earlier
    with ruling(tournament_id, by, Notice.Kind.WITHDRAWN, reason) as (tournament, notice):
        notice.player = entries.remove(tournament, user, by_organiser=True).user
    return notice


def cancel(tournament_id: str, by: User, *, reason: str, end_series: bool = False, as_admin: bool = False) -> Notice:
    """Cancels the tournament and closes its tables. With `end_series`, before the start, a weekly series ends too."""
    with ruling(tournament_id, by, Notice.Kind.CANCELLED, reason, as_admin=as_admin) as (tournament, notice):
        entries.require_not_over(tournament)
        if end_series:
            series.require_latest_week(tournament)
            tournament.weekly = False
        rounds.batches(tournament).delete()
        director.conclude(tournament, Tournament.Status.CANCELLED)
    return notice


@contextmanager
def ruling(
    tournament_id: str,
    by: User,
    kind: Notice.Kind,
    reason: str = "",
    *,
    needs_reason: bool = True,
    seat: int = 0,
    as_admin: bool = False,
) -> Iterator[tuple[Tournament, Notice]]:
    """Locks the tournament and checks permission. After the block, saves the notice and shows it at the tables.

    What does not fit in one transaction is done after it: for a few seconds here, and then by a worker.
    `as_admin` is for the site's staff in the admin, who need no role in the club.
    """
    with locked(tournament_id) as tournament:
        access.require_organiser(None if as_admin else tournament.club, by)
        reason = planning.required_line("reason", reason, MAX_REASON) if needs_reason or reason.strip() else ""
        if refusal_to_speak(by):  # a muted organiser may still rule, but players are not shown their words
            reason = ""
        notice = Notice(tournament=tournament, kind=kind, by=by, reason=reason)
        yield tournament, notice
        notice.save()
        tournament.ruling_count += kind not in (Notice.Kind.CHECKED_IN, Notice.Kind.WITHDRAWN)
        broadcasts.announce(notice, seat=seat)
        if notice.next_table or kind in _WITH_WORK_TO_FOLLOW:
            transaction.on_commit(lambda: director.carry_out_ruling(tournament_id), robust=True)


def _earlier_identical_ruling(
    tournament_id: str, by: User, kind: Notice.Kind, user: User, status: Entry.Status
) -> Notice | None:
    """Returns the latest notice about the player, if it is this same ruling by this organiser and still applies."""
    latest = Notice.objects.filter(tournament=tournament_id, player=user).order_by("pk").last()
    holds = Entry.objects.filter(tournament=tournament_id, tournament__finished_at=None, user=user, status=status)
    if status == Entry.Status.WITHDRAWN:
        holds = holds.filter(withdrawn_by_organiser=True)
    return latest if latest and (latest.kind, latest.by_id) == (kind, by.pk) and holds.exists() else None


def require_running(tournament: Tournament) -> None:
    entries.require_not_over(tournament)
    if tournament.status != Tournament.Status.RUNNING:
        raise Conflict("not_started", _("This tournament has not started yet."))


def too_few_players(tournament: Tournament, least: int) -> Conflict:
    if tournament.is_cards:
        message = _("A round needs at least %(count)d players. Enter more, or end the tournament.")
    else:
        message = _("At least %(count)d players must check in first.")
    return Conflict("too_few_players", message % {"count": least})


def _table(tournament: Tournament, table_id: str) -> RoundTable:
    own = RoundTable.objects.filter(round__tournament=tournament).select_related("round", "table")
    found = own.filter(table=table_id).first() if table_id.isalnum() else None
    if found is None:
        raise Missing("no_such_table", _("There is no such table."))
    return found


def _playing_table(tournament: Tournament, table_id: str) -> RoundTable:
    found = _table(tournament, table_id)
    if found.table is None or found.table.finished_at:
        raise Conflict("not_playing", _("This table is not playing."))
    return found


def _replace_player(tournament: Tournament, table: RoundTable, seat: int, newcomer: User | None) -> User | None:
    """Gives the seat to the newcomer, and returns who sat there. A hand counts for whoever has the seat at its end."""
    leaver = seating.seat_numbered(current(table.public_id), seat).user
    if tournament.opponents == Tournament.Opponents.BOTS and leaver is None and not _had_a_person(table, seat):
        raise Conflict("fixed_bots", _("In this event everybody plays against the same bots."))
    if newcomer is None and leaver is None:
        raise Conflict("already_a_bot", _("A bot already has that seat."))
    if newcomer:
        access.require_candidate(tournament, newcomer)
        entries.require_not_playing_elsewhere(tournament, newcomer)
        entries.lock_seats_elsewhere(tournament, [newcomer.pk])
        _record_placement(table, seat, newcomer)
        _enter_substitute(tournament, newcomer)
    directing.substitute(table.public_id, seat, newcomer)
    if leaver and entries.entry_of(tournament, leaver):
        entries.remove(tournament, leaver, by_organiser=True)
    return leaver


def _had_a_person(table: RoundTable, seat: int) -> bool:
    return table.placements.filter(seat=seat).exists()


def _record_placement(table: RoundTable, seat: int, newcomer: User) -> None:
    """Allows one seat in a round. In a second seat a player would score twice, and might know the cards."""
    placement, _new = Placement.objects.get_or_create(round=table.round, user=newcomer)
    has_another = placement.table_id and (placement.table_id, placement.seat) != (table.pk, seat)
    if has_another or opening.awaits_a_table(table.round.tournament, newcomer):
        raise Conflict("already_had_a_seat", _("That player has already had another seat in this round."))
    placement.table, placement.seat = table, seat
    placement.save()


def _enter_substitute(tournament: Tournament, newcomer: User) -> None:
    """Adds the substitute to the standings. In a knockout, somebody new only stands in and is not ranked."""
    entry = entries.entry_of(tournament, newcomer) or Entry(tournament=tournament, user=newcomer)
    entries.require_not_cut(entry)
    if entry.ranked or tournament.format_rules.survivors is None:
        entry.status, entry.ranked, entry.checked_in_at = Entry.Status.CHECKED_IN, True, timezone.now()
        entry.withdrawn_by_organiser = False
        entry.save()
