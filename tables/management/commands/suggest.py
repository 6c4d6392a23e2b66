"""`dizhu suggest`: what a bot would do next in a hand record."""

from collections.abc import Mapping
from random import Random
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from engine.errors import IllegalAction
from engine.game import Action
from engine.record import Replay, write_action
from tables.records.command import RecordCommand, move_text
from tables.records.reading import BadRecord
from tables.wording import refusal_text


class Command(RecordCommand):
    help = "Prints a bot's action for the first seat to act in each unfinished hand record, from that seat's view."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--level", default="normal", help="easy, normal or expert (default: %(default)s)")
        parser.add_argument("--seed", type=int, metavar="N", help="makes the same view give the same action")

    def as_json(self, hand: Replay, options: Mapping[str, Any]) -> Mapping[str, object]:
        return write_action(*_suggestion(hand, options["level"], options["seed"]))

    def as_text(self, hand: Replay, options: Mapping[str, Any]) -> str:
        seat, action = _suggestion(hand, options["level"], options["seed"])
        return move_text(hand.game, hand.state, seat, action)


def _suggestion(hand: Replay, level: str, seed: int | None) -> tuple[int, Action]:
    game = hand.game
    if level not in game.bots:
        message = _("This game has no bot of level “%(level)s”. Choose from: %(levels)s.")
        raise BadRecord("unknown_level", message % {"level": level, "levels": ", ".join(game.bots)})
    if not (turn := game.turn(hand.state)):
        over = IllegalAction("hand_over")
        raise BadRecord(over.code, refusal_text(over))
    # A fresh generator for each record, so that an answer does not depend on those before it.
    return turn[0], game.bots[level](game.view(hand.state, turn[0]), Random(seed))
