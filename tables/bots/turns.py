"""Taking the turns of bots, and of people on auto-play."""

import logging
import secrets
import time
from collections import deque
from itertools import product
from typing import Final, cast

from engine.errors import IllegalAction
from engine.game import Action
from tables.bots import process
from tables.bots.process import NoAnswer, ProcessLost, WarmingUp
from tables.live import play, schedule
from tables.live.change import change
from tables.live.table import LiveTable, current
from tables.models import Move, Seat, Work
from tables.models.table import DEFAULT_BOT_LEVEL

_RECENT_SECONDS: Final = 300
_ATTEMPTS_WITH_A_FIXED_SEED: Final = 3
_SECONDS_TO_WAIT_FOR_A_WARM_UP: Final = 8  # enough to load cached machine code, but not to compile it

# The turns that a thread is thinking about. The sweeper queues a slow turn again each second, and without this the
# duplicates would take up every thread of the worker.
_in_progress: dict[tuple[str, str, int], object] = {}

_thinking_times: Final = deque[tuple[float, float]](maxlen=20_000)  # when each turn ended, and how many seconds it took

_logger = logging.getLogger(__name__)


def play_for_bot(table_id: str) -> None:
    """Chooses a move outside any transaction, then makes it if the turn is still the same."""
    seen = current(table_id)
    if not schedule.is_due(seen, Work.BOT_TURN):
        return
    seat = next(seat for seat in seen.to_act if seat.is_automatic)
    turn, claim = (table_id, seen.turn_id, seat.number), object()
    if _in_progress.setdefault(turn, claim) is claim:
        try:
            began = time.monotonic()
            if (action := _choose(seen, seat)) is not None:
                note_thinking_time(time.monotonic() - began)
                _move(seen, seat, action)
        finally:
            del _in_progress[turn]


def note_thinking_time(seconds: float) -> None:
    _thinking_times.append((time.monotonic(), seconds))


def recent_thinking_times() -> list[float]:
    """The seconds that this process's bots took for each recent move, including the wait for a busy bot process."""
    since = time.monotonic() - _RECENT_SECONDS
    return [seconds for ended, seconds in _thinking_times.copy() if ended > since]


def _move(seen: LiveTable, seat: Seat, action: Action) -> None:
    def edit(live: LiveTable) -> None:
        own = live.seats[seat.number]
        if live.turn_id == seen.turn_id and own in live.to_act and own.is_automatic and not live.table.paused:
            play.make_move(live, own, action, Move.Source.BOT if own.bot else Move.Source.AUTO_PLAY)

    change(seen.table.id, edit)


def _choose(live: LiveTable, seat: Seat) -> Action | None:
    """Returns the move, or None to try again later.

    If the seat's bot fails or is too slow, the normal bot chooses. If that fails too, the game's default move is made.
    """
    view = live.view_from(seat)
    fixed = plan.bot_seed if (plan := live.event_plan) else ""
    seed = f"{fixed}:{live.table.hands_played}:{live.move_count}" if fixed else secrets.token_hex()
    levels = dict.fromkeys([seat.bot or DEFAULT_BOT_LEVEL, DEFAULT_BOT_LEVEL])
    for level, _attempt in product(levels, range(_ATTEMPTS_WITH_A_FIXED_SEED if fixed else 1)):
        try:
            action = process.think(live.game.name, level, view, seed)
            live.game.preview(view, action)
        except (NoAnswer, IllegalAction) as failure:
            if not isinstance(failure, WarmingUp):
                _logger.warning("The bot in seat %d at table %s failed: %s", seat.number, live.table.id, failure)
            if _should_retry(failure, is_duplicate=bool(fixed)):
                return None
        else:
            return action
    return cast(Action, live.game.default_action(view))


def _should_retry(failure: Exception, *, is_duplicate: bool) -> bool:
    """Whether to leave the turn for the sweeper to queue again, instead of falling back to a weaker bot.

    In a duplicate tournament a bot must play the same at every table. So it falls back only after a repeated error in
    its own code, which happens at every table alike.
    """
    if is_duplicate:
        return isinstance(failure, WarmingUp | ProcessLost)
    return isinstance(failure, WarmingUp) and failure.seconds < _SECONDS_TO_WAIT_FOR_A_WARM_UP
