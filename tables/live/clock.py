"""The server's clock: time-outs, auto-play, and giving time back after an outage.

Nobody loses a turn because the site was down or behind. A turn times out only when the `pulse` has passed its deadline.
After a gap in the pulse, every open turn gets a full clock again.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Final

from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from accounts.common.pacing import batched
from accounts.models import User
from tables.live import deal, play, pulse, schedule
from tables.live.change import change, store_together
from tables.live.store import Change
from tables.live.table import Damaged, LiveTable, current
from tables.models import Move, Table, Work

TIME_OUTS_TO_AUTO_PLAY: Final = 2

_LONGEST_GAP: Final = 4 * pulse.EVERY
_TABLES_PER_FLUSH: Final = 50

_logger = logging.getLogger(__name__)


def time_out(table_id: str) -> None:
    """Makes the game's default move for each seat whose time has run out."""

    def edit(live: LiveTable) -> None:
        began, deadline = live.table.waiting_since, live.table.deadline
        if not (deadline and schedule.is_due(live, Work.TIME_OUT) and pulse.has_heard_turn(began, deadline)):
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
            play.end_auto_play(seat)
        elif live.table.status == Table.Status.PLAYING:
            seat.auto_play = True
        else:
            raise deal.not_playing()

    return change(table_id, edit)


def record_pulse() -> None:
    """Records that the site is up. If the last pulse is too old, it first gives the lost time back."""
    # Store the time of this read, not of the write, so that a stall between the two still shows as a gap.
    last, now = pulse.latest(), timezone.now()
    pulse.report_lag()
    was_down = last is not None and now - last > _LONGEST_GAP
    if was_down:
        give_time_back()
        now = timezone.now()
    pulse.store(now, after_outage=was_down)


def give_time_back() -> None:
    """Gives every open turn at least a full clock from now."""
    on_the_clock = Table.objects.filter(status=Table.Status.PLAYING, paused=False, deadline__isnull=False)
    for table_ids in batched(list(on_the_clock.values_list("id", flat=True)), _TABLES_PER_FLUSH):
        drafts = []
        for table_id in table_ids:
            with _skipping_on_error(table_id):
                before = current(table_id)
                _extend_deadline(after := before.draft())
                drafts.append(Change(before, after))
        for missed in store_together([draft for draft in drafts if not draft.is_empty]):
            with _skipping_on_error(missed.before.table.id):
                change(missed.before.table.id, _extend_deadline)


def _extend_deadline(live: LiveTable) -> None:
    if deadline := live.table.deadline:
        live.table.deadline = max(deadline, timezone.now() + timedelta(seconds=live.table.clock))


@contextmanager
def _skipping_on_error(table_id: str) -> Iterator[None]:
    """One table must not keep the others waiting."""
    try:
        yield
    except (DatabaseError, InterfaceError):
        raise
    except Damaged:
        pass  # it is already logged
    except Exception as error:
        _logger.error("Table %s was not given its time back: %s", table_id, type(error).__name__)
