"""Learning the coach's estimate of a position.

The playing network's own estimate is not good enough: it is trained without forced moves or real auctions.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np

from engine.classic.bots.expert import auction
from engine.classic.bots.expert.auction import SCORE, SLOTS, AuctionHistory
from engine.classic.bots.expert.network import Array, Layers, Weights, activations
from engine.classic.bots.fast.packed import IntRows
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.state import State
from engine.training.classic.playing import batches, output_errors
from engine.training.classic.selfplay import ready_to_bid, self_play, tables_for, with_answers
from engine.training.descent import Learner

_DEALS: Final = {ClassicRules(): 256, ClassicRules(mode="speed"): 128, ClassicRules(mode="swap"): 128}
_WILD_DEALS: Final = {ClassicRules(wild=True): 512}
_RATE: Final = 1.5e-3
_TEMPERATURE: Final = 0.05


def learn_to_forecast(weights: Weights, rounds: int, random: np.random.Generator, *, wild: bool) -> Iterator[Layers]:
    """Starts from the player's estimate, and yields the network after each round."""
    *hidden, last = weights["position"]
    learner = Learner([layer.copy() for layer in (*hidden, last[:, :2])])
    for done in range(rounds):
        tables = _bid_tables(weights["auction"], random, wild)
        samples = self_play(weights, tables, _TEMPERATURE, random, forced_too=True)
        for batch in batches(samples, random):
            judged = activations(learner.layers, samples.positions[batch])
            errors = output_errors(judged[-1], samples.position_targets[batch])
            learner.learn(judged, errors, _RATE * (1 - done / rounds))
        yield learner.layers


def _bid_tables(bidder: Layers, random: np.random.Generator, wild: bool) -> IntRows:
    """Deals whose landlord won an auction."""
    tables, opening = [], auction.opening()
    for rules, deals in (_WILD_DEALS if wild else _DEALS).items():
        hands, kitties = ready_to_bid(random, deals, rules)
        scores = auction.evaluate(bidder, hands.ravel(), rules)[..., SCORE].reshape(deals, SEATS, -1)
        ends = [_after_bidding(opening, by_seat) for by_seat in scores]
        hands = np.array([np.roll(dealt, -(end.landlord or 0)) for dealt, end in zip(hands, ends, strict=True)])
        bids = np.array([end.bid for end in ends])
        tables.append(with_answers(tables_for(hands, kitties, bids, rules, random)[bids > 0], random))
    return np.vstack(tables)


def _after_bidding(state: State, scores: Array) -> State:
    while state.phase == "bid":
        next_states, history = auction.next_states(state), AuctionHistory(state.bids, state.doubles)
        best = scores[state.turn[0], [SLOTS[history, action] for action in next_states]].argmax()
        state = [*next_states.values()][best]
    return state
