"""The easy bot, a beginner: it counts no cards, follows the hints, and often takes one that is not the best."""

from random import Random
from typing import Final

from engine.classic.actions import Bid, ClassicAction, Play
from engine.classic.hints import finishing_play, hints
from engine.classic.play import combo_of
from engine.classic.view import ClassicView

_MISTAKE_RATE: Final = 0.3
_HINTS_READ: Final = 3


def choose(view: ClassicView, random: Random) -> ClassicAction:
    best, *others = hints(view)
    if view.phase == "double" or (view.phase == "play" and finishing_play(view)):
        return best
    mistakes = [action for action in others[: _HINTS_READ - 1] if not _is_reckless(action)]
    return random.choice(mistakes) if mistakes and random.random() < _MISTAKE_RATE else best


def _is_reckless(action: ClassicAction) -> bool:
    """A mistake must not raise the stakes, because a human partner would have to pay for it."""
    match action:
        case Play(cards):
            return combo_of(cards).is_bomb
        case Bid(value):
            return value > 1
        case _:
            return False
