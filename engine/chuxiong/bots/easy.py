"""The easy bot: the normal one with a beginner's lapses. It misjudges its hand, and often misses the best play."""

from random import Random
from typing import Final

from engine.chuxiong.actions import ChuxiongAction
from engine.chuxiong.bots import bidding, normal
from engine.chuxiong.view import ChuxiongView

_NERVE: Final = 25
"""How many points it may be out by, either way, when it bids."""
_LAPSES: Final = 0.4
"""How often it takes one of the next best burials or plays instead of the best."""
_NEXT_BEST: Final = 3


def choose(view: ChuxiongView, rng: Random) -> ChuxiongAction:
    if view.phase == "bid":
        return bidding.calls(view, nerve=rng.uniform(-_NERVE, _NERVE))[0]
    best, *others = normal.ranked(view)
    if view.phase in ("bury", "play") and others and rng.random() < _LAPSES:
        return rng.choice(others[:_NEXT_BEST])
    return best
