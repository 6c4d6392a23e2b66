"""A released hand as a run of frames, so that a client can show any moment of it without knowing a rule."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.site.errors import Conflict, Refused
from engine import record
from engine.decoding import decode_options, encode
from engine.game import AnyGame
from engine.record import RecordRefused, Replay, Step
from tables.models import Hand
from tables.replays.access import replay_url
from tables.replays.players import players_of
from tables.results import result, worded
from tables.wording import action_text


def played_back(hand: Hand) -> Replay:
    try:
        return record.replay({**hand.record(), "proof": None})  # a false proof is for the reader to see
    except RecordRefused:
        raise Conflict("damaged_hand", _("This hand’s record is damaged, so it cannot be replayed.")) from None


def replay(hand: Hand, seat: int | None) -> dict[str, Any]:
    """Frame 0 is the deal, and frame n follows the record's nth action. Views are `seat`'s, or a spectator's."""
    [players] = players_of([hand])
    if seat is not None and not 0 <= seat < len(players):
        raise Refused("no_such_seat", _("This table has no such seat."))
    played, names = played_back(hand), [player["name"] for player in players]
    game = played.game
    options = decode_options(game, hand.table.options)

    def frame(state: object, step: Step | None = None) -> dict[str, Any]:
        return {
            "move": _move(game, step, names) if step else None,
            "view": game.for_screen(game.view(state, seat), options),
            "reveal": game.reveal(state),
        }

    opening = played.steps[0].before if played.steps else played.state
    return {
        "table": hand.table_id,
        "deal_number": hand.deal_number,
        "number": hand.number,
        "url": replay_url(hand),
        "rules": hand.rules,
        "players": players,
        "seat": seat,
        "frames": [frame(opening), *(frame(step.after, step) for step in played.steps)],
        "outcome": result(game, played.state, hand, names),
    }


def _move(game: AnyGame, step: Step, names: Sequence[str]) -> dict[str, Any]:
    action = encode(step.action)
    return {
        "seat": step.seat,
        "action": action,
        "text": action_text(action, str(game.summary(step.before)["phase"])),
        "remarks": [worded(remark, names) for remark in game.remarks(step.before, step.after)],
    }
