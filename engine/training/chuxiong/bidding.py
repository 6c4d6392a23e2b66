"""Fitting the points that a hand can expect, by least squares over hands that the normal bot plays to the last card."""

from random import Random
from typing import Final

import numpy as np
from msgspec.structs import replace
from tqdm import trange

from engine.chuxiong import CHUXIONG
from engine.chuxiong.bots import bidding, normal
from engine.chuxiong.rules import ALL_POINTS, ChuxiongRules
from engine.chuxiong.state import State

_OUT_OF_REACH: Final = 10 * ALL_POINTS


def fitted(rules: ChuxiongRules, hands: int, seed: int) -> tuple[bidding.Weights, float]:
    """The weights, and their typical error in points. Trump is named by the weights in use."""
    rng = Random(seed)
    rows, points = [], []
    for number in trange(hands, desc=f"{rules.players} players", unit="hand"):
        start = CHUXIONG.start(rules, CHUXIONG.deal(rules, f"{seed}:{number}".encode(), 0))
        end = _played_out(start, rng)
        assert end.bidder is not None
        rows.append(bidding.holding(start.hands[end.bidder], end.trump or "none"))
        points.append(end.points)
    weights = np.linalg.lstsq(np.array(rows), np.array(points))[0]
    return bidding.Weights(*map(round, weights)), float(np.std(np.array(rows) @ weights - points))


def _played_out(state: State, rng: Random) -> State:
    while state.phase != "over":
        if state.phase == "play":
            state = replace(state, bid=_OUT_OF_REACH, spring=None)
        state = CHUXIONG.apply(state, state.actor, normal.choose(CHUXIONG.view(state, state.actor), rng))
    return state
