"""A room before its first deal. People who go away lose their ready mark, the host's role and any kept seat."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Final

from django.utils import timezone

from accounts.models import User
from accounts.site.selectors import current_settings
from tables.live import deal, presence, schedule
from tables.live.change import change
from tables.live.table import LiveTable
from tables.models import Closure, Table, Work

_READY_GRACE: Final = timedelta(seconds=10)  # enough to reload the page
_HOST_GRACE: Final = timedelta(seconds=60)  # enough to send the invitation from another app
_SEATS_KEPT: Final = timedelta(minutes=2)


def start_if_ready(live: LiveTable) -> None:
    """Deals if everyone is ready and on the table's page at this moment. Call it inside `change`."""
    if all(seat.bot or seat.ready for seat in live.seats) and all(map(presence.is_in_room, live.people)):
        deal.start(live)


def step_away(user: User, tables: Iterable[Table]) -> None:
    """Keeps the rooms among these tables from starting without the user, whose browser has opened another page."""
    for table in tables:
        for seat in table.seats.all():
            if table.status == Table.Status.WAITING and seat.user_id == user.pk:
                presence.mark_on_another_page(seat)


def check_room(table_id: str) -> None:
    """Runs every few seconds for a waiting room. It handles absent people, and deals once all are ready and back."""

    def edit(live: LiveTable) -> None:
        if not schedule.is_due(live, Work.ROOM_CHECK):
            return
        _unready_the_absent(live)
        _replace_absent_host(live)
        if live.table.created_at + _SEATS_KEPT <= timezone.now():
            for seat in live.seats:
                seat.kept_for = None
        if not current_settings().maintenance:
            start_if_ready(live)
        _close_if_idle(live)

    change(table_id, edit)


def close_if_idle(table_id: str) -> None:
    def edit(live: LiveTable) -> None:
        if schedule.is_due(live, Work.CLOSING):
            _close_if_idle(live)

    change(table_id, edit)


def _unready_the_absent(live: LiveTable) -> None:
    for seat in live.people:
        seat.ready = seat.ready and presence.is_in_room(seat, grace=_READY_GRACE)


def _replace_absent_host(live: LiveTable) -> None:
    host = live.seat_of(live.table.host_id)
    if host and not presence.is_in_room(host, grace=_HOST_GRACE):
        live.table.host_id = next(filter(presence.is_in_room, live.people), host).user_id


def _close_if_idle(live: LiveTable) -> None:
    table, idle_since = live.table, timezone.now() - schedule.IDLE_ROOM
    if table.waiting_since <= idle_since:
        table.waiting_since = max([table.waiting_since, *map(presence.last_seen, live.people)])
        if table.waiting_since <= idle_since:
            deal.finish(live, Closure.IDLE)
