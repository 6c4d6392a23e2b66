"""Turns of bots, and of people on auto-play."""

import logging
import secrets
import time
from collections import deque
from itertools import product
from typing import Final, cast

from engine.errors import IllegalAction
from engine.game import Action
from tables.bots import process
from tables.bots.process import Lost, NoAnswer, WarmingUp
from tables.live import play, schedule
from tables.live.change import change
from tables.live.table import LiveTable, current
from tables.models import Move, Seat, Work

_KEPT_SECONDS: Final = 300

_turns: Final = deque[tuple[float, float]](maxlen=20_000)  # when each ended, and its seconds

DEFAULT_LEVEL: Final = "normal"  # auto-play's too, so that walking away gains nothing

_ATTEMPTS_WITH_A_FIXED_SEED: Final = 3
_SECONDS_TO_WAIT_FOR_A_WARM_UP: Final = 8  # enough to load what was compiled before, though not to compile it

# The sweeper asks again each second, and copies of one slow turn would take up every thread of the worker.
_in_hand: dict[tuple[str, str, int], object] = {}

_logger = logging.getLogger(__name__)


# WAS: How long this process's bots have lately taken to choose a move.


def note_thinking_time(seconds: float) -> None:
    _turns.append((time.monotonic(), seconds))


def recent_thinking_times() -> list[float]:
    """In seconds, the wait for a busy thinking process included."""
    since = time.monotonic() - _KEPT_SECONDS
    return [seconds for ended, seconds in _turns.copy() if ended > since]


def play_for_bot(table_id: str) -> None:
    """Thinks outside any transaction, then moves if the turn is still the same."""
    seen = current(table_id)
    if not schedule.is_due(seen, Work.BOT_TURN):
        return
    seat = next(seat for seat in seen.to_act if seat.is_automatic)
    turn, claim = (table_id, seen.turn_id, seat.number), object()
    if _in_hand.setdefault(turn, claim) is claim:
        try:
            began = time.monotonic()
            if (action := _choose(seen, seat)) is not None:
                note_thinking_time(time.monotonic() - began)
                _move(seen, seat, action)
        finally:
            del _in_hand[turn]


def _move(seen: LiveTable, seat: Seat, action: Action) -> None:
    def edit(live: LiveTable) -> None:
        own = live.seats[seat.number]
        if live.turn_id == seen.turn_id and own in live.to_act and own.is_automatic and not live.table.paused:
            play.make_move(live, own, action, Move.Source.BOT if own.bot else Move.Source.AUTO_PLAY)

    change(seen.table.id, edit)


def _choose(live: LiveTable, seat: Seat) -> Action | None:
    """A bot that fails or is late gives way to the heuristic, and that to the cautious move."""
    view = live.view_from(seat)
    fixed = live.script.bot_seed if live.script else ""
    seed = f"{fixed}:{live.table.hands_played}:{live.move_count}" if fixed else secrets.token_hex()
    levels = dict.fromkeys([seat.bot or DEFAULT_LEVEL, DEFAULT_LEVEL])
    for level, _attempt in product(levels, range(_ATTEMPTS_WITH_A_FIXED_SEED if fixed else 1)):
        try:
            action = process.think(live.game.name, level, view, seed)
            live.game.preview(view, action)
        except (NoAnswer, IllegalAction) as failure:
            if not isinstance(failure, WarmingUp):
                _logger.warning("The bot in seat %d at table %s failed: %s", seat.number, live.table.id, failure)
            if _is_worth_waiting(failure, same_everywhere=bool(fixed)):
                return None
        else:
            return action
    return cast(Action, live.game.default_action(view))


def _is_worth_waiting(failure: Exception, *, same_everywhere: bool) -> bool:
    """If so the turn stays owed, and the sweeper brings it back.

    A bot that must play the same at every table of an event gives way only to an error of its own that lasts,
    which is the same everywhere too.
    """
    if same_everywhere:
        return isinstance(failure, WarmingUp | Lost)
    return isinstance(failure, WarmingUp) and failure.seconds < _SECONDS_TO_WAIT_FOR_A_WARM_UP
