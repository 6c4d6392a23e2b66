"""The easy bot: the normal bot with a beginner's mistakes. It misjudges its hand, and often misses the best play."""

from random import Random
from typing import Final

from engine.chuxiong.actions import ChuxiongAction
from engine.chuxiong.bots import bidding, normal
from engine.chuxiong.view import ChuxiongView

_BID_NOISE: Final = 25
"""The largest error, in points, in its estimate of a hand when it bids."""
_MISTAKE_RATE: Final = 0.4
"""How often it takes one of the next best burials or plays instead of the best."""
_NEXT_BEST: Final = 3


def choose(view: ChuxiongView, rng: Random) -> ChuxiongAction:
    if view.phase == "bid":
        return bidding.calls(view, noise=rng.uniform(-_BID_NOISE, _BID_NOISE))[0]
    best, *others = normal.ranked(view)
    if view.phase in ("bury", "play") and others and rng.random() < _MISTAKE_RATE:
        return rng.choice(others[:_NEXT_BEST])
    return best
