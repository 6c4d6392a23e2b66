"""`dizhu replay`: checks hand records, and describes each hand."""

from collections.abc import Mapping
from typing import Any

from engine.record import Replay
from tables.records.command import RecordCommand, narrate


class Command(RecordCommand):
    help = "Checks hand records against the rules and tells how each hand went. Exits 1 if one is refused."

    def as_json(self, hand: Replay, options: Mapping[str, Any]) -> Mapping[str, object]:
        game, state = hand.game, hand.state
        outcome = game.outcome(state)
        return {
            "ok": True,
            **game.summary(state),
            "turn": game.turn(state),
            "hands": game.reveal(state).hands,
            "scores": outcome.scores if outcome else None,
        }

    def as_text(self, hand: Replay, options: Mapping[str, Any]) -> str:
        return "\n".join(narrate(hand)) + "\n\n"
