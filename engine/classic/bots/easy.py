"""The easy bot, a beginner: it counts no cards, follows the hints, and often takes one that is not the best."""

from random import Random
from typing import Final

from engine.classic import wild
from engine.classic.actions import Bid, ClassicAction, Play, Rob
from engine.classic.hints import finishing_play, hints
from engine.classic.view import ClassicView

_MISTAKE_RATE: Final = 0.3
_HINTS_READ: Final = 3


def choose(view: ClassicView, random: Random) -> ClassicAction:
    best, *others = hints(view)
    if view.phase in ("double", "raise", "show") or (view.phase == "play" and finishing_play(view)):
        return best
    mistakes = [action for action in others[: _HINTS_READ - 1] if not _is_reckless(view, action)]
    return random.choice(mistakes) if mistakes and random.random() < _MISTAKE_RATE else best


def _is_reckless(view: ClassicView, action: ClassicAction) -> bool:
    """A mistake must not raise the stakes, because a human partner would have to pay for it."""
    match action:
        case Play():
            return wild.read(action, view.wild_rank).is_bomb
        case Rob():
            return True
        case Bid(value):
            return value > 1
        case _:
            return False
