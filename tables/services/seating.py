"""Sitting down, getting ready and getting up."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions.standing import lock_active
from accounts.site.errors import Conflict, Forbidden, Refused
from tables.models import Closure, Seat, Table
from tables.services import access, dealing, play, presence, quota
from tables.services.bots import DEFAULT_LEVEL
from tables.services.changes import change, mark_changed
from tables.services.live import Damaged, LiveTable


def tables_of(user: User) -> QuerySet[Table]:
    """The unfinished tables that they sit at, oldest first."""
    unfinished = [Table.Status.WAITING, Table.Status.PLAYING]
    # Not a join, which would start from every seat that they have ever had.
    seated = Exists(Seat.objects.filter(table=OuterRef("pk"), user=user))
    return Table.objects.filter(seated, status__in=unfinished).order_by("created_at")


def join(table_id: str, user: User, *, preferred: int = 0) -> LiveTable:
    """Someone who already has a seat keeps it, and takes it back if they had left."""

    def edit(live: LiveTable) -> None:
        if seat := live.seat_of(user.pk):
            if seat.left:
                play.take_back(seat)
            return
        access.require_admission(live, user)
        _require_waiting(live)
        empty = [seat for seat in live.seats if seat.is_empty]
        if not empty:
            raise Conflict("table_full", _("Every seat at this table is taken."))
        quota.require_room_for_another(user)
        sit(live, user, min(empty, key=lambda seat: seat.number != preferred))

    return change(table_id, edit)


def set_ready(table_id: str, user: User, *, ready: bool = True) -> LiveTable:
    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if live.table.status == Table.Status.WAITING:
            seat.ready = ready
            _start_if_ready(live)

    return change(table_id, edit)


def leave(table_id: str, user: User) -> LiveTable:
    """Once play has begun the seat stays theirs, on auto-play, so that the others can finish."""

    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if live.table.status == Table.Status.WAITING:
            _empty(live, seat)
        elif live.table.status == Table.Status.PLAYING:
            seat.left = seat.auto_play = True

    return change(table_id, edit)


def add_bots(table_id: str, host: User, *, number: int | None = None, level: str = DEFAULT_LEVEL) -> LiveTable:
    """In one seat, or in all that are empty."""

    def edit(live: LiveTable) -> None:
        _require_host(live, host)
        wanted = live.seats if number is None else [numbered(live, number)]
        empty = [seat for seat in wanted if seat.is_empty]
        if not empty:
            raise Conflict("seat_taken", _("There is no empty seat there."))
        for seat in empty:
            seat.bot = level
        _start_if_ready(live)

    return change(table_id, edit)


def vacate(table_id: str, host: User, *, number: int) -> LiveTable:
    def edit(live: LiveTable) -> None:
        _require_host(live, host)
        _empty(live, numbered(live, number))

    return change(table_id, edit)


def show_new_name(user: User) -> None:
    def edit(live: LiveTable) -> None:
        if seat := live.seat_of(user.pk):
            seat.user = User.objects.get(pk=user.pk)
            mark_changed(live)

    for table_id in list(tables_of(user).values_list("id", flat=True)):
        with suppress(Damaged):  # nobody is shown such a table
            change(table_id, edit)


def numbered(live: LiveTable, number: int) -> Seat:
    if not 0 <= number < len(live.seats):
        raise Refused("no_such_seat", _("This table has no such seat."))
    return live.seats[number]


def sit(live: LiveTable, user: User, seat: Seat) -> None:
    """A step of a change."""
    seat.user = lock_active(user)  # a fresh row: the cache keeps it, and a request's own may be lazy or change
    presence.note(live.table.id, user.pk)


def _empty(live: LiveTable, seat: Seat) -> None:
    seat.user, seat.bot, seat.ready = None, "", False
    if not live.people:
        dealing.finish(live, Closure.DESERTED)
    elif live.seat_of(live.table.host_id) is None:
        live.table.host_id = live.people[0].user_id


def _start_if_ready(live: LiveTable) -> None:
    if all(seat.bot or seat.ready for seat in live.seats):
        dealing.start(live)


def _require_host(live: LiveTable, user: User) -> None:
    if live.table.host_id != user.pk:
        raise Forbidden("not_host", _("Only the host can do that."))
    _require_waiting(live)


def _require_waiting(live: LiveTable) -> None:
    if live.table.status == Table.Status.PLAYING:
        raise Conflict("table_started", _("This table has already started."))
    if live.table.status == Table.Status.FINISHED:
        raise Conflict("table_finished", _("This table has closed."))
