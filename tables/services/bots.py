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

logger = logging.getLogger(__name__)


def play_for_bot(table_id: str) -> None:
    """Thinks outside any transaction, then moves if the turn is still the same."""
    seen = current(table_id)
    if not schedule.is_due(seen, Work.BOT_TURN):
        return
    seat = next(seat for seat in seen.to_act if seat.is_automatic)
    action = _choose(seen, seat)
    if action is None:
        return  # the sweeper will ask again

    def edit(live: LiveTable) -> None:
        own = live.seats[seat.number]
        if live.turn_id == seen.turn_id and own in live.to_act and own.is_automatic and not live.table.paused:
            play.make_move(live, own, action, Move.Source.BOT if own.bot else Move.Source.AUTO_PLAY)

    change(table_id, edit)


def _choose(live: LiveTable, seat: Seat) -> Action | None:
    """A bot that fails makes the cautious move, unless an event needs it to play the same at every table."""
    view = live.view_from(seat)
    fixed = live.script.bot_seed if live.script else ""
    seed = f"{fixed}:{live.table.hands_played}:{live.move_count}" if fixed else secrets.token_hex()
    try:
        action = thinking.think(live.game.name, seat.bot or DEFAULT_LEVEL, view, seed)
        live.game.preview(view, action)
    except (thinking.NoAnswer, Refusal) as failure:
        logger.warning("The bot in seat %d at table %s failed: %s", seat.number, live.table.id, failure)
        return None if fixed else cast(Action, live.game.default_action(view))
    return action
