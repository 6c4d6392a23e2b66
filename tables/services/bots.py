"""Turns of bots, and of people on auto-play."""

import logging
import secrets
from typing import Final, cast

from engine.game import Action
from engine.refusal import Refusal
from tables import thinking
from tables.models import Move, Seat, Work
from tables.services import play, schedule
from tables.services.changes import change
from tables.services.live import LiveTable, current

DEFAULT_LEVEL: Final = "normal"  # auto-play's too, so that walking away gains nothing
_ATTEMPTS_WITH_A_FIXED_SEED: Final = 3

# The sweeper asks again each second, and copies of one slow turn would take up every thread of the worker.
_in_hand: dict[tuple[str, str, int], object] = {}

logger = logging.getLogger(__name__)


def play_for_bot(table_id: str) -> None:
    """Thinks outside any transaction, then moves if the turn is still the same."""
    seen = current(table_id)
    if not schedule.is_due(seen, Work.BOT_TURN):
        return
    seat = next(seat for seat in seen.to_act if seat.is_automatic)
    turn, claim = (table_id, seen.turn_id, seat.number), object()
    if _in_hand.setdefault(turn, claim) is claim:
        try:
            _move(seen, seat, _choose(seen, seat))
        finally:
            del _in_hand[turn]


def _move(seen: LiveTable, seat: Seat, action: Action) -> None:
    def edit(live: LiveTable) -> None:
        own = live.seats[seat.number]
        if live.turn_id == seen.turn_id and own in live.to_act and own.is_automatic and not live.table.paused:
            play.make_move(live, own, action, Move.Source.BOT if own.bot else Move.Source.AUTO_PLAY)

    change(seen.table.id, edit)


def _choose(live: LiveTable, seat: Seat) -> Action:
    """A bot that fails makes the cautious move.

    One that must play the same at every table of an event is asked again first: a failure that lasts is its own,
    and so the same everywhere too.
    """
    view = live.view_from(seat)
    fixed = live.script.bot_seed if live.script else ""
    seed = f"{fixed}:{live.table.hands_played}:{live.move_count}" if fixed else secrets.token_hex()
    for _attempt in range(_ATTEMPTS_WITH_A_FIXED_SEED if fixed else 1):
        try:
            action = thinking.think(live.game.name, seat.bot or DEFAULT_LEVEL, view, seed)
            live.game.preview(view, action)
        except (thinking.NoAnswer, Refusal) as failure:
            logger.warning("The bot in seat %d at table %s failed: %s", seat.number, live.table.id, failure)
        else:
            return action
    return cast(Action, live.game.default_action(view))
