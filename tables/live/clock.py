"""The server's clock: time-outs, auto-play, and giving time back after an outage."""

import logging
from datetime import datetime, timedelta
from typing import Final

from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from accounts.common.transactions import writing
from accounts.models import User
from tables.live import play, schedule
from tables.live.change import change, not_playing
from tables.live.table import Damaged, LiveTable
from tables.models import Move, Pulse, Table, Work

TIME_OUTS_TO_AUTO_PLAY: Final = 2

PULSE: Final = timedelta(seconds=0.5)
_LONGEST_GAP: Final = 4 * PULSE

_logger = logging.getLogger(__name__)


# WAS: The server's clock: time-outs and auto-play.


def time_out(table_id: str) -> None:
    def edit(live: LiveTable) -> None:
        deadline = live.table.deadline
        if not (deadline and schedule.is_due(live, Work.TIME_OUT) and was_up_until(deadline)):
            return
        for seat in live.to_act:
            play.make_move(live, seat, live.game.default_action(live.view_from(seat)), Move.Source.TIME_OUT)
            seat.time_outs += 1
            seat.auto_play = seat.time_outs >= TIME_OUTS_TO_AUTO_PLAY

    change(table_id, edit)


def set_auto_play(table_id: str, user: User, *, on: bool) -> LiveTable:
    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if not on:
            play.take_back(seat)
        elif live.table.status == Table.Status.PLAYING:
            seat.auto_play = True
        else:
            raise not_playing()

    return change(table_id, edit)


# WAS: Nobody loses on time to an outage.
# WAS: Each web process keeps a pulse while it can reach the database and the cache. A turn times out only if the pulse
# WAS: lasted until its deadline, and after a gap in the pulse every open turn gets its whole time again.


def record_pulse() -> None:
    cache.get("pulse")  # raises while Redis is down, when no move can be announced
    # The pulse bears the time of this look, so that a stall before it is written still shows as a gap.
    last, now = _last_pulse(), timezone.now()
    if last and now - last > _LONGEST_GAP:
        give_time_back()
        now = timezone.now()
    with writing():
        if not Pulse.objects.update(at=now):
            Pulse.objects.get_or_create(pk=1, defaults={"at": now})


def was_up_until(moment: datetime) -> bool:
    last = _last_pulse()
    return last is None or last >= moment - 2 * PULSE


def give_time_back() -> None:
    def edit(live: LiveTable) -> None:
        if deadline := live.table.deadline:
            live.table.deadline = max(deadline, timezone.now() + timedelta(seconds=live.table.clock))

    on_the_clock = Table.objects.filter(status=Table.Status.PLAYING, paused=False, deadline__isnull=False)
    for table_id in list(on_the_clock.values_list("id", flat=True)):
        try:
            change(table_id, edit)
        except (DatabaseError, InterfaceError):
            raise
        except Damaged:
            continue  # it has been reported
        except Exception as error:  # one table must not keep the others waiting
            _logger.error("Table %s was not given its time back: %s", table_id, type(error).__name__)


def _last_pulse() -> datetime | None:
    return Pulse.objects.values_list("at", flat=True).first()
