"""Taking a seat, getting ready and leaving, and what the host may do to the seats."""

from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common import bounds
from accounts.common.errors import Conflict, Forbidden, Refused
from accounts.models import User
from accounts.sanctions.services import lock_active
from tables import selectors
from tables.live import deal, play, presence
from tables.live.change import change, mark_changed
from tables.live.table import Damaged, LiveTable
from tables.models import Closure, Seat, Table, Visitor
from tables.models.table import DEFAULT_BOT_LEVEL
from tables.services import waiting

_REMOVED_FOR: Final = timedelta(minutes=5)  # how long someone whom the host removed cannot sit down again


def join(table_id: str, user: User) -> LiveTable:
    """Gives the user a seat. Someone who already has one keeps it, and takes it back if they had left."""

    def edit(live: LiveTable) -> None:
        if seat := live.seat_of(user.pk):
            selectors.require_own_cards(live, user)
            if seat.left:
                play.end_auto_play(seat)
            return
        selectors.require_club_member(live, user)
        _require_waiting(live)
        if live.removed_until(user.pk):
            raise Conflict("removed_by_host", _("The host removed you. You can sit down again in a few minutes."))
        seat = _free_seat(live, user)
        require_below_table_limit(user)
        sit(live, user, seat)

    return change(table_id, edit)


def set_ready(table_id: str, user: User, *, ready: bool = True) -> LiveTable:
    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if live.table.status == Table.Status.WAITING:
            presence.mark_seen(table_id, user.pk)
            seat.ready = ready
            waiting.start_if_ready(live)

    return change(table_id, edit)


def leave(table_id: str, user: User) -> LiveTable:
    """Frees the user's seat. Once play has begun it stays theirs, on auto-play, so that the others can finish.

    A solo table waits for them instead.
    """

    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if live.table.status == Table.Status.WAITING:
            _empty_seat(live, seat)
        elif live.table.status == Table.Status.PLAYING:
            seat.left, seat.auto_play = True, not live.table.is_solo

    return change(table_id, edit)


def add_bots(table_id: str, host: User, *, number: int | None = None, level: str = DEFAULT_BOT_LEVEL) -> LiveTable:
    """Puts a bot in seat `number`, or in every empty seat. This includes the seats that a rematch keeps."""

    def edit(live: LiveTable) -> None:
        _require_host(live, host)
        wanted = live.seats if number is None else [seat_numbered(live, number)]
        empty = [seat for seat in wanted if seat.is_empty]
        if not empty:
            raise Conflict("seat_taken", _("There is no empty seat there."))
        for seat in empty:
            seat.bot, seat.kept_for = level, None
        waiting.start_if_ready(live)

    return change(table_id, edit)


def vacate(table_id: str, host: User, *, number: int) -> LiveTable:
    """Lets the host empty a seat. A person who is removed cannot sit down again for a few minutes."""

    def edit(live: LiveTable) -> None:
        _require_host(live, host)
        seat = seat_numbered(live, number)
        if seat.user_id not in (None, host.pk):
            until = timezone.now() + _REMOVED_FOR
            live.table.removed = {**live.table.removed, str(seat.user_id): until.timestamp()}
        _empty_seat(live, seat)

    return change(table_id, edit)


def show_new_profile(user: User) -> None:
    """Sends a new snapshot to each of the user's tables, after their name or avatar has changed."""

    def edit(live: LiveTable) -> None:
        if seat := live.seat_of(user.pk):
            seat.user = User.objects.get(pk=user.pk)
            mark_changed(live)

    for table_id in selectors.unfinished_table_ids(user):
        with suppress(Damaged):  # nobody can see a damaged table
            change(table_id, edit)


def require_below_table_limit(user: User) -> None:
    """Refuses a user who is at too many unfinished tables. Tournaments and quick match do not check this.

    A seat that the user has left does not count, so they can always get below the limit by leaving a table.
    """
    seated = Exists(Seat.objects.filter(table=OuterRef("pk"), user=user, left=False))
    unfinished = Table.objects.filter(seated, status__in=[Table.Status.WAITING, Table.Status.PLAYING])
    if unfinished.count() >= bounds.TABLES_PER_ACCOUNT:
        message = _("You are already at %(count)d unfinished tables. Finish or leave one first.")
        raise Refused("too_many_tables", message % {"count": bounds.TABLES_PER_ACCOUNT})


def seat_numbered(live: LiveTable, number: int) -> Seat:
    if not 0 <= number < len(live.seats):
        raise Refused("no_such_seat", _("This table has no such seat."))
    return live.seats[number]


def sit(live: LiveTable, user: User, seat: Seat) -> None:
    """Puts the user in the seat. Call it inside `change`."""
    seat.user = lock_active(user)  # a fresh row, since it is cached and `request.user` may be lazy or change
    seat.kept_for = None
    presence.mark_seen(live.table.id, user.pk)


def _free_seat(live: LiveTable, user: User) -> Seat:
    """The seat that is kept for this user, or else the first that is kept for nobody."""
    empty = [seat for seat in live.seats if seat.is_empty]
    if not empty:
        raise Conflict("table_full", _("Every seat at this table is taken."))
    free = [seat for seat in empty if seat.kept_for_id in (None, user.pk)]
    if not free:
        raise Conflict("seats_kept", _("The empty seats are kept for the last game’s players for a little while."))
    return min(free, key=lambda seat: seat.kept_for_id is None)


def _empty_seat(live: LiveTable, seat: Seat) -> None:
    if seat.user and live.table.is_private:  # remember that they were in the room
        Visitor.objects.get_or_create(table_id=live.table.id, user=seat.user)
    seat.user, seat.bot, seat.ready, seat.kept_for = None, "", False, None
    if not live.people:
        deal.finish(live, Closure.DESERTED)
    elif live.seat_of(live.table.host_id) is None:
        live.table.host_id = live.people[0].user_id


def _require_host(live: LiveTable, user: User) -> None:
    if live.table.host_id != user.pk:
        raise Forbidden("not_host", _("Only the host can do that."))
    _require_waiting(live)


def _require_waiting(live: LiveTable) -> None:
    if live.table.status == Table.Status.PLAYING:
        raise Conflict("table_started", _("This table has already started."))
    if live.table.status == Table.Status.FINISHED:
        raise Conflict("table_finished", _("This table has closed."))
