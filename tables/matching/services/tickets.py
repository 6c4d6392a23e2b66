"""Joining, polling and leaving a quick-match queue. Most functions return the state of the user's `Search`."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Final

from django.db.models import QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from accounts.common.prepared import Prepared
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.sanctions.services import lock_active
from accounts.site.selectors import require_no_maintenance
from tables.games import MODES, Mode
from tables.live.table import current
from tables.matching import selectors
from tables.matching.models import LAPSE, Ticket, WaitTally
from tables.matching.selectors import queue_lengths
from tables.matching.services import matchmaker, waits
from tables.models import Seat, Table
from tables.models.table import PRACTICE_CLOCK
from tables.ratings.selectors import rating_of
from tables.services import directing, rooms

BOTS_AFTER: Final = timedelta(seconds=15)
PAGE_PRESENCE: Final = timedelta(seconds=6)  # the waiting page polls every second; after this long it is gone

_RENEW_AFTER: Final = timedelta(seconds=2)  # so that most polls need no write


class Status(TextChoices):
    IDLE = "idle"
    WAITING = "waiting"
    MATCHED = "matched"


@dataclass(frozen=True)
class Search:
    """The state of one user's search for a table."""

    status: Status
    mode: Mode | None = None
    waited: int = 0  # seconds
    waiting: int = 0  # people in this queue, including this user
    bots_offered: bool = False
    table: Table | None = None
    practice_id: str | None = None  # the table of bots at which the user plays while they wait


_IDLE: Final = Search(Status.IDLE)


def join(user: User, mode: Mode, *, presence: timedelta = LAPSE) -> Search:
    """Puts the user in a queue.

    Joining the same queue again keeps their place, or the table that it led to. Joining another gives the place up.
    """
    require_no_maintenance()
    fields = {"game": mode.game, "variant": mode.variant, "rating": rating_of(user, mode.game)}
    fields["present_until"] = timezone.now() + presence
    with write_transaction():
        ticket, is_new = Ticket.objects.select_for_update().get_or_create(user=user, defaults=fields)
        lock_active(user)  # lock the ticket first and the user second, as the matchmaker does
        playing_at = {table_id for (table_id,) in _tables_with_others.rows(user.pk)}
        if playing_at and ticket.table_id not in playing_at:
            raise Conflict("already_playing", _("You are still playing at another table. Finish or leave it first."))
        if not (is_new or playing_at or _is_queued_for(ticket, mode)):
            if ticket.table_id is None:
                waits.count([ticket], WaitTally.Outcome.LEFT)
            Ticket(user=user, **fields).save(force_update=True)
    matchmaker.match_unless_busy(mode)
    return poll(user, presence=presence)


def poll(user: User, *, presence: timedelta = LAPSE) -> Search:
    """Returns the state of the search, and renews the ticket, so that it can be matched for the next `presence`."""
    now = timezone.now()
    ticket = _ticket.first(user.pk)
    mode = MODES.get((ticket.game, ticket.variant)) if ticket else None
    if ticket is None or mode is None:
        return _IDLE
    if ticket.table_id:
        table = _table_in_play.first(ticket.table_id, user.pk)
        return Search(Status.MATCHED, mode, table=table) if table else _IDLE
    if ticket.seen_at + LAPSE <= now:
        return _IDLE
    if ticket.seen_at + _RENEW_AFTER <= now or ticket.present_until <= now:
        with write_transaction():  # the filter skips the update if `step_away` ran after we read the ticket
            unchanged = Ticket.objects.filter(user=user, present_until=ticket.present_until)
            unchanged.update(seen_at=now, present_until=now + presence)
    waited = max(now - ticket.joined_at, timedelta())
    seconds, waiting = int(waited.total_seconds()), queue_lengths(user)[mode]
    return Search(Status.WAITING, mode, seconds, waiting, waited >= BOTS_AFTER, practice_id=ticket.practice_id)


def step_away(user: User) -> None:
    """Stops matching a user who left the waiting page. They keep their place for now: it may be only a reload."""
    if (ticket := _ticket.first(user.pk)) and ticket.table_id is None and ticket.present_until > timezone.now():
        with write_transaction():
            selectors.waiting_tickets(now := timezone.now()).filter(user=user).update(present_until=now)


def cancel(user: User) -> Search:
    """Leaves the queue. If the user was matched just before, the result holds their table."""
    with write_transaction():
        # The lock waits for a matchmaker that is using this ticket right now.
        if ticket := Ticket.objects.select_for_update().filter(user=user, table=None).first():
            waits.count([ticket], WaitTally.Outcome.LEFT)
            ticket.delete()
    return poll(user)


def accept_bots(user: User) -> Search:
    """Seats the user with bots. If they were matched with people just before, the result holds that table."""
    with write_transaction():
        ticket = selectors.queued_tickets().select_for_update().filter(user=user).first()
        if ticket and (mode := MODES.get((ticket.game, ticket.variant))):
            if ticket.joined_at + BOTS_AFTER > timezone.now():
                raise Conflict("bots_not_offered", _("We are still looking for people. Bots are offered in a moment."))
            matchmaker.open_tables([list(directing.lock_players([user.pk]).values())], {user.pk: ticket}, mode)
    return _poll_or_refuse(user, LAPSE)


def practise(user: User, *, at: str | None = None, presence: timedelta = LAPSE) -> Search:
    """Starts a game against bots, during which the user keeps their place in the queue.

    A game that they began for this search goes on instead. So does the one `at`, if it is their own against bots.
    """
    with write_transaction():
        ticket = selectors.queued_tickets().select_for_update().filter(user=user).first()
        if ticket and (mode := MODES.get((ticket.game, ticket.variant))):
            table_id = next((each for each in (at, ticket.practice_id) if each and _is_playing_bots(user, each)), None)
            if table_id is None:
                terms = rooms.Terms(rules=mode.rules, options=mode.practice_options, clock=PRACTICE_CLOCK)
                table_id = rooms.play_bots(user, terms).table.id
            Ticket.objects.filter(user=user).update(practice=table_id)
    return _poll_or_refuse(user, presence)


def _is_playing_bots(user: User, table_id: str) -> bool:
    table = _table_in_play.first(table_id, user.pk)
    return table is not None and table.script is None and len(current(table_id).people) == 1


def _poll_or_refuse(user: User, presence: timedelta) -> Search:
    search = poll(user, presence=presence)
    if search.status == Status.IDLE:
        raise Conflict("not_queued", _("You are not waiting for a match."))
    return search


def _is_queued_for(ticket: Ticket, mode: Mode) -> bool:
    is_queued = ticket.table_id is None and ticket.seen_at + LAPSE > timezone.now()
    return is_queued and (ticket.game, ticket.variant) == (mode.game, mode.variant)


@Prepared
def _ticket(user_id: int) -> QuerySet[Ticket]:
    return Ticket.objects.filter(user=user_id)


@Prepared
def _table_in_play(table_id: str, user_id: int) -> QuerySet[Table]:
    return Table.objects.filter(id=table_id, status=Table.Status.PLAYING, seats__user=user_id, seats__left=False)


@Prepared
def _tables_with_others(user_id: int) -> QuerySet[Seat, tuple[str]]:
    return selectors.seats_with_others().filter(user=user_id).values_list("table")
