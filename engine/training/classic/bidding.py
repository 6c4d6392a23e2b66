"""Learning to bid and double.

The critic, trained by self-play, estimates how a deal would go with each seat as landlord. The auction is small
enough that we can work back from those estimates through every possible sequence of bids.
"""

from collections.abc import Iterator
from itertools import product
from typing import Final

import numpy as np
from msgspec import convert
from numpy.typing import NDArray

from engine.classic import raising
from engine.classic.bots.expert import auction
from engine.classic.bots.expert.auction import CHANCE, OPENING_THREE, SCORE, SCORE_UNIT, SLOTS, AuctionHistory
from engine.classic.bots.expert.network import Array, Layers, Weights, activations, expectations
from engine.classic.bots.fast.features import describe_all_hands
from engine.classic.bots.fast.packed import BOTH_JOKERS, IntRows, Ints
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.state import State
from engine.training.classic.selfplay import ready_to_bid, tables_for
from engine.training.descent import Learner

_DEALS_PER_MODE: Final = 160
_RATE: Final = 4e-3
_TEMPERATURE: Final = 0.3  # in stakes
_EXPLORATION_RATE: Final = 0.01
# Experts bluff each other and nearly always reach 3. Most real opponents are *plain*: they bid what a hand is worth.
_PLAIN_SHARE: Final = 0.7
_PLAIN_BIDS: Final = (0.6, 0.75, 0.88)  # the quantiles of hand strength from which a plain bidder bids 1, 2 and 3
_PLAIN_DOUBLE: Final = 0.93
_MISJUDGEMENT: Final = 0.1  # the noise in a plain bidder's estimate of their chance as landlord
_OPTIONS: Final = [
    {"all_pass": all_pass, "doubling": doubles, "jokers_must_bid": forced}
    for all_pass, doubles, forced in product(("redeal", "showdown"), (False, True), (False, True))
]


def learn_to_bid(weights: Weights, steps: int, random: np.random.Generator) -> Iterator[Layers]:
    """Yields the auction's network after each step."""
    critic, learner = weights["critic"], Learner([layer.copy() for layer in weights["auction"]])
    for done in range(steps):
        batch = [
            _Deals(convert({"mode": mode, **_OPTIONS[random.integers(len(_OPTIONS))]}, ClassicRules), critic, random)
            for mode in ("full", "speed", "swap")
        ]
        judged = activations(
            learner.layers, np.vstack([auction.inputs(each.hands.ravel(), each.rules) for each in batch])
        )
        values = auction.to_estimates(judged[-1]).reshape(len(batch), _DEALS_PER_MODE, SEATS, len(SLOTS), 2)
        errors = np.array([each.errors(believed) for each, believed in zip(batch, values, strict=True)])
        errors[..., SCORE] /= SCORE_UNIT
        learner.learn(judged, errors.reshape(judged[-1].shape) / len(judged[-1]), _RATE * (1 - done / steps))
        yield learner.layers


class _Deals:
    """Deals under one set of rules. Seats count from the first bidder."""

    def __init__(self, rules: ClassicRules, critic: Layers, random: np.random.Generator) -> None:
        self.rules = rules
        self.hands, kitties = ready_to_bid(random, _DEALS_PER_MODE, rules)
        self._is_plain = random.random(self.hands.shape) < _PLAIN_SHARE
        self._misjudgements = random.normal(0, _MISJUDGEMENT, self.hands.shape)
        self._as_landlord = [
            self._critic_estimate(critic, np.roll(self.hands, -seat, axis=1), kitties, random) for seat in range(SEATS)
        ]

    def errors(self, values: Array) -> Array:
        """By deal, seat and slot: the error in `values`, weighted by the chance of reaching that choice."""
        errors = np.zeros_like(values)
        looks = values[:, :, OPENING_THREE, CHANCE] + self._misjudgements
        standings = looks.argsort(axis=0).argsort(axis=0) / len(looks)

        def outcome(state: State, reach: Array) -> Array:
            """By deal and seat: the chance of winning, and the score."""
            choices = _next_states(state)
            if not choices:
                return self._settled(state)
            if state.phase == "double" and not self.rules.doubling:
                return outcome(choices[0][1], reach)
            seat, slots = state.turn[0], [slot for slot, _ in choices]
            odds = self._policy(state, values[:, seat, slots, SCORE], standings[:, seat])
            after = np.stack(
                [outcome(next_state, reach * odds[:, index]) for index, (_, next_state) in enumerate(choices)], 1
            )
            weights = reach / (reach.mean() + 0.01) ** 0.5
            errors[:, seat, slots] = weights[:, None, None] * (values[:, seat, slots] - after[:, :, seat])
            expected: Array = (odds[:, :, None, None] * after).sum(axis=1)
            return expected

        outcome(auction.opening(), np.ones(len(values), np.float32))
        return errors

    def _critic_estimate(
        self, critic: Layers, hands: IntRows, kitties: Ints, random: np.random.Generator
    ) -> tuple[Array, Array]:
        """The first hand's chance as landlord, and what each farmer would pay it for a bid of 1."""
        tables = tables_for(hands, kitties, np.full_like(kitties, 3), self.rules, random)
        chance, bonus = expectations(activations(critic, describe_all_hands(tables))[-1]).T
        return chance, 2 * chance - 1 + bonus

    def _policy(self, state: State, scores: Array, standings: NDArray[np.float64]) -> Array:
        """By deal, how likely the seat to speak is to make each choice."""
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / _TEMPERATURE)
        thresholds = _PLAIN_BIDS[state.bid :] if state.phase == "bid" else (_PLAIN_DOUBLE,)
        plain = self._is_plain[:, state.turn[0]]
        odds[plain] = np.eye(len(thresholds) + 1)[np.searchsorted(thresholds, standings[plain])]
        odds += _EXPLORATION_RATE
        if state.phase == "bid" and self.rules.jokers_must_bid:
            odds[self.hands[:, state.turn[0]] & BOTH_JOKERS == BOTH_JOKERS, :-1] = 0
        policy: Array = odds / odds.sum(axis=1, keepdims=True)
        return policy

    def _settled(self, state: State) -> Array:
        if state.landlord is None:
            return auction.all_passed(self.hands, self.rules)
        settled = np.zeros((len(self.hands), SEATS, 2), np.float32)
        chance, payment = self._as_landlord[state.landlord]
        shares = -np.array(raising.factors(state))
        shares[state.landlord] -= shares.sum()
        settled[..., SCORE] = state.bid * np.outer(payment, shares)
        settled[..., CHANCE] = 0.5 + np.outer(chance - 0.5, np.sign(shares))
        return settled


def _next_states(state: State) -> list[tuple[int, State]]:
    history = AuctionHistory(state.bids, state.doubles)
    return [(SLOTS[history, action], next_state) for action, next_state in auction.next_states(state).items()]
