"""Hints from the expert bot in a practice game. A task computes the hint and stores it in the cache."""

import logging
from typing import Any, Final

from celery import current_app
from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Forbidden, Refused
from accounts.models import User
from engine.errors import IllegalAction
from engine.record import encode
from tables.bots import process
from tables.bots.process import EXPERT, NoAnswer, WarmingUp
from tables.live import play
from tables.live.table import LiveTable, current
from tables.models import Seat
from tables.models.table import MAX_CLOCK
from tables.wording import action_text

_SECONDS_BETWEEN_TASKS: Final = 1
_TASK_EXPIRY_SECONDS: Final = 30
_FAILED: Final = "failed"

_logger = logging.getLogger(__name__)


def request_hint(live: LiveTable, user: User) -> dict[str, Any]:
    """Returns the hint, or queues the task that computes it.

    The client polls until the status is `ready`. Polling also queues the task again if it was lost.
    """
    seat = live.own_seat(user)
    if not play.is_practice(live):
        raise Forbidden("not_practice", _("The expert only gives hints to someone playing alone against bots."))
    if seat not in live.to_act:
        raise Refused("not_your_turn", _("It is not your turn."))
    key = _key(live, seat)
    action = cache.get(key)
    if action is None:
        if cache.add(f"{key}:queued", True, _SECONDS_BETWEEN_TASKS):
            current_app.send_task(
                "coach.hint", [live.table.id, live.turn_id, seat.number], expires=_TASK_EXPIRY_SECONDS
            )
        return {"status": "thinking", "turn_id": live.turn_id, "action": None, "text": None}
    if action == _FAILED:
        cache.delete(key)
        raise Conflict("no_hint", _("The expert has no hint just now. Please try again."))
    text = action_text(action, live.view_from(seat).phase)
    return {"status": "ready", "turn_id": live.turn_id, "action": action, "text": text}


def compute_hint(table_id: str, turn_id: str, seat_number: int) -> None:
    """The task: asks the expert for a move and caches it, unless the turn is already over."""
    live = current(table_id)
    seat = live.seats[seat_number]
    key = _key(live, seat)
    if live.turn_id != turn_id or seat not in live.to_act or cache.has_key(key):
        return
    view = live.view_from(seat)
    try:
        action = process.think(live.game.name, EXPERT, view, seed=key)
        live.game.preview(view, action)
    except WarmingUp:
        return
    except (NoAnswer, IllegalAction) as failure:
        _logger.warning("The hint for seat %d at table %s failed: %s", seat_number, table_id, failure)
        cache.add(key, _FAILED, MAX_CLOCK)
    else:
        cache.set(key, encode(action), MAX_CLOCK)


def _key(live: LiveTable, seat: Seat) -> str:
    return f"coach:hint:{live.table.id}:{live.turn_id}:{seat.number}"
