"""Taking the turns of bots, and of people on auto-play.

An expert's turn is passed on to a task of its own, so that no other turn waits behind it. The later that turn is, the
less the expert thinks, and in the end the normal bot stands in. Where deals are duplicated a bot must play the same at
every table, so there the turn waits instead, and an expert's move is remembered for the next table that needs it.
"""

import hashlib
import logging
import secrets
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import product
from typing import Final, NamedTuple, cast

import msgspec
from cachetools import LRUCache
from celery import current_app
from django.core.cache import cache
from django.db import close_old_connections

from engine.errors import IllegalAction
from engine.game import Action
from tables.bots import process
from tables.bots.process import EXPERT, QUICK_EXPERT, NoAnswer, ProcessLost, WarmingUp
from tables.live import play, schedule
from tables.live.change import store_together
from tables.live.store import Change
from tables.live.table import LiveTable, current
from tables.models import Move, Seat, Work
from tables.models.table import DEFAULT_BOT_LEVEL

EXPERT_TASK: Final = "tables.play_for_expert"

# Seconds from when the turn fell due.
_HURRY_AFTER: Final = 0.5
_STAND_IN_AFTER: Final = 3

_ATTEMPTS_WITH_A_FIXED_SEED: Final = 3
_RECENT_SECONDS: Final = 300

_logger = logging.getLogger(__name__)


Guard = Callable[[str], AbstractContextManager[object]]  # wraps one table's turn, so that its error stops no other


class TakenTurn(NamedTuple):
    at: float  # by `time.monotonic`
    seconds: float  # to choose the move
    hurried: bool = False  # the expert was late, and did not search
    stood_in: bool = False  # the expert was too late, and the normal bot moved


class _Turn(NamedTuple):
    live: LiveTable
    seat: Seat
    fixed_seed: str  # empty, unless deals are duplicated
    level: str  # that should choose the move now

    @property
    def needs_expert(self) -> bool:
        return self.level in (EXPERT, QUICK_EXPERT)

    @property
    def seed(self) -> str:
        live = self.live
        return (
            f"{self.fixed_seed}:{live.table.hands_played}:{live.move_count}" if self.fixed_seed else secrets.token_hex()
        )

    @property
    def position(self) -> bytes | None:
        """A digest of all that the expert's move depends on, or None if no other table can share that move."""
        if not (self.fixed_seed and self.level == EXPERT):
            return None
        return hashlib.sha256(msgspec.json.encode([self.seed, self.live.view_from(self.seat)])).digest()

    @property
    def task_kind(self) -> str:
        """Each kind has its own threads. Duplicate tables never hurry and programs never tire, so both queue apart."""
        live = self.live
        if self.fixed_seed:
            return f"{live.game.name} duplicate expert"
        has_person = any(seat.user and not seat.user.is_bot for seat in live.seats)
        return f"{live.game.name} expert" if has_person else f"{live.game.name} expert for programs"

    @property
    def queued_key(self) -> str:
        return f"expert:{self.live.table.id}:{self.live.turn_id}:{self.seat.number}"


_taken: Final = deque[TakenTurn](maxlen=20_000)

_known_moves: LRUCache[bytes | None, Action] = LRUCache(maxsize=50_000)  # by `_Turn.position`
_known_moves_lock = threading.Lock()


def play_for_bot(*table_ids: str, guard: Guard = nullcontext) -> None:
    """Takes the turns that are due, or queues them for the expert. The sweeper calls again until each is over."""
    for_experts, moves = defaultdict(list), []
    for table_id in table_ids:
        with guard(table_id):
            if (turn := _due_turn(table_id)) and not turn.needs_expert:
                moves.append(_draft_move(turn))
            elif turn and cache.add(turn.queued_key, True, _STAND_IN_AFTER):
                for_experts[turn.task_kind].append(table_id)
    for kind, ids in for_experts.items():
        current_app.send_task(EXPERT_TASK, ids, shadow=kind, ignore_result=True, expires=_STAND_IN_AFTER)
    _store(moves)


def play_for_expert(*table_ids: str, guard: Guard = nullcontext) -> None:
    moves, queued_keys = [], []
    for table_id in table_ids:
        with guard(table_id):
            if turn := _due_turn(table_id):
                close_old_connections()  # gives it back to PostgreSQL's pool while the expert thinks
                moves.append(_draft_move(turn))
                queued_keys.append(turn.queued_key)
    _store(moves)
    cache.delete_many(queued_keys)  # a turn whose move was not stored may be queued again, but only now


def recent_turns() -> list[TakenTurn]:
    since = time.monotonic() - _RECENT_SECONDS
    return [taken for taken in _taken.copy() if taken.at > since]


def _due_turn(table_id: str) -> _Turn | None:
    live = current(table_id)
    if not schedule.is_due(live, Work.BOT_TURN):
        return None
    seat = next(seat for seat in live.to_act if seat.is_automatic)
    level, fixed_seed = seat.bot or DEFAULT_BOT_LEVEL, plan.bot_seed if (plan := live.event_plan) else ""
    if level == EXPERT and not fixed_seed and (late := schedule.lateness(live)) > _HURRY_AFTER:
        level = DEFAULT_BOT_LEVEL if late > _STAND_IN_AFTER else QUICK_EXPERT
    return _Turn(live, seat, fixed_seed, level)


def _draft_move(turn: _Turn) -> Change | None:
    """Chooses a move and makes it on a draft, outside any transaction. Returns None to try again later."""
    began, action = time.monotonic(), _choose(turn)
    if action is None:
        return None
    now, stood_in = time.monotonic(), turn.seat.bot == EXPERT and not turn.needs_expert
    _taken.append(TakenTurn(now, now - began, turn.level == QUICK_EXPERT, stood_in))
    draft = turn.live.draft()
    seat = draft.seats[turn.seat.number]
    play.make_move(draft, seat, action, Move.Source.BOT if seat.bot else Move.Source.AUTO_PLAY)
    return Change(turn.live, draft)


def _store(moves: Sequence[Change | None]) -> None:
    """A move whose table has changed meanwhile is dropped: that change queues its own work."""
    store_together([move for move in moves if move])


def _choose(turn: _Turn) -> Action | None:
    """Returns the move, or None to try again later.

    If the seat's bot fails or is too slow, the normal bot chooses. If that fails too, the game's default move is made.
    """
    live, seat, fixed, own_level = turn
    position = turn.position
    with _known_moves_lock:
        if (known := _known_moves.get(position)) is not None:
            return known
    view, seed = live.view_from(seat), turn.seed
    levels = dict.fromkeys([own_level, DEFAULT_BOT_LEVEL])
    for level, _attempt in product(levels, range(_ATTEMPTS_WITH_A_FIXED_SEED if fixed else 1)):
        try:
            action = process.think(live.game.name, level, view, seed, is_solo=live.table.is_solo)
            live.game.preview(view, action)
        except (NoAnswer, IllegalAction) as failure:
            if not isinstance(failure, WarmingUp):
                _logger.warning("The bot in seat %d at table %s failed: %s", seat.number, live.table.id, failure)
            if _should_retry(failure, is_duplicate=bool(fixed)):
                return None
        else:
            if position and level == own_level:
                with _known_moves_lock:
                    _known_moves[position] = action
            return action
    return cast(Action, live.game.default_action(view))


def _should_retry(failure: Exception, *, is_duplicate: bool) -> bool:
    """Whether to leave the turn for the sweeper to queue again, instead of falling back to a weaker bot.

    At a duplicate table a bot falls back only after a repeated error in its own code, which happens at every table
    alike. Elsewhere it waits for an expert that has just begun to load, but not for one that is compiling.
    """
    if is_duplicate:
        return isinstance(failure, WarmingUp | ProcessLost)
    return isinstance(failure, WarmingUp) and failure.seconds < _STAND_IN_AFTER
