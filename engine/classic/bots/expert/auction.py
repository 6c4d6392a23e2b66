"""Bidding and doubling by the rule sheet. From the hand alone, a network values each choice in each auction."""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from engine.classic import bidding, dealing, raising
from engine.classic.actions import Bid, ClassicAction, Double, Pass
from engine.classic.bots.expert.network import Array, Layers, Option, Verdict, activations, sigmoid, weights_for
from engine.classic.bots.fast.features import HAND_FEATURES, describe_dealt
from engine.classic.bots.fast.packed import IntRows, Ints, pack, span, unpack
from engine.classic.ranks import ACE, pick, ranks_of
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.state import PASSED, State
from engine.classic.view import ClassicView
from engine.game import Estimate

AUCTION_FEATURES: Final = HAND_FEATURES + 5
CHANCE, SCORE = range(2)
SCORE_UNIT: Final = 4
"""The network's scores are in units of this many stakes, which keeps its outputs near 1."""

_ACES_AND_UP: Final = 15 * span(ACE, 4)
_CAUTIOUS: Final = (Pass(), Double(False))
_MIN_GAIN: Final = 0.2  # in stakes: a smaller gain may be the network's error, and is not worth a bluff


class AuctionHistory(NamedTuple):
    """The bids and doubles so far. Seats are counted from the first bidder."""

    bids: tuple[int | None, ...]
    doubles: tuple[bool | None, ...]


def opening() -> State:
    """The start of an auction in which every kind of bid and double is allowed. Its cards are not used."""
    rules = ClassicRules(doubling=True)
    deal = dealing.deal(rules, b"", 0)
    return State(rules=rules, deal=deal, phase="bid", turn=(0,), hands=deal.hands)


def next_states(state: State) -> dict[ClassicAction, State]:
    """The state after each choice, with the cautious choice first. It is empty when the auction is over."""
    if state.phase == "double":
        return {Double(value): raising.answer(state, state.turn[0], value) for value in (False, True)}
    if state.phase == "bid":
        values = (PASSED, *bidding.open_bids(state.rules, (), state.bid))
        return {Bid(value) if value else Pass(): bidding.bid_or_pass(state, state.turn[0], value) for value in values}
    return {}


def _choices(state: State) -> Iterator[tuple[AuctionHistory, ClassicAction]]:
    for action, next_state in next_states(state).items():
        yield AuctionHistory(state.bids, state.doubles), action
        yield from _choices(next_state)


SLOTS: Final = {choice: slot for slot, choice in enumerate(_choices(opening()))}
"""Each choice's place among the network's outputs."""
OPENING_THREE: Final = SLOTS[AuctionHistory((None,) * SEATS, (None,) * SEATS), Bid(3)]


def is_trained_for(rules: ClassicRules) -> bool:
    return rules.bidding == "points" and rules.raises == "none" and not (rules.open_hand or rules.wild)


def inputs(hands: Ints, rules: ClassicRules) -> Array:
    flags = (
        rules.mode == "speed",
        rules.mode == "swap",
        rules.all_pass == "showdown",
        rules.doubling,
        rules.jokers_must_bid,
    )
    described = describe_dealt(hands, pack(ranks_of(dealing.pack_for(rules))))
    return np.hstack([described, np.tile(np.array(flags, np.float32), (len(hands), 1))])


def to_estimates(outputs: Array) -> Array:
    """By hand and slot: the chance of winning, and the score in stakes. A redeal counts as half a win."""
    found = outputs.reshape(len(outputs), len(SLOTS), 2).copy()
    found[..., CHANCE] = sigmoid(found[..., CHANCE])
    found[..., SCORE] *= SCORE_UNIT
    return found


def evaluate(layers: Layers, hands: Ints, rules: ClassicRules) -> Array:
    return to_estimates(activations(layers, inputs(hands, rules))[-1])


def strengths(hands: Ints, rules: ClassicRules) -> Array:
    """By hand, its log-odds of winning as landlord."""
    outputs = activations(weights_for(rules.wild)["auction"], inputs(hands, rules))[-1]
    return outputs.reshape(len(hands), len(SLOTS), 2)[:, OPENING_THREE, CHANCE]


def all_passed(hands: IntRows, rules: ClassicRules) -> Array:
    """By deal and seat: the chance of winning, and the score."""
    found = np.zeros((len(hands), SEATS, 2), np.float32)
    if rules.all_pass == "showdown":
        found[..., SCORE] = [_showdown(*deal) for deal in (hands & _ACES_AND_UP).tolist()]
    found[..., CHANCE] = (1 + np.sign(found[..., SCORE])) / 2
    return found


@cache
def _showdown(*hands: int) -> tuple[int, ...]:
    loser, _ = bidding.showdown_loser([pick(dealing.pack_for(ClassicRules()), unpack(hand)) for hand in hands])
    payment = 0 if loser is None else bidding.SHOWDOWN_PAYMENT
    return tuple(payment * (1 - SEATS * (seat == loser)) for seat in range(SEATS))


def weigh(view: ClassicView, played: ClassicAction | None) -> Verdict:
    (values,) = evaluate(weights_for(view.rules.wild)["auction"], np.array([pack(ranks_of(view.hand))]), view.rules)
    history = AuctionHistory(
        view.bids[view.first :] + view.bids[: view.first], view.doubles[view.first :] + view.doubles[: view.first]
    )
    actions: list[ClassicAction] = (
        [Double(False), Double(True)] if view.phase == "double" else [*map(Bid, view.open_bids)]
    )
    if view.can_pass:
        actions.append(Pass())
    estimates = {action: Estimate(*values[SLOTS[history, action]].tolist()) for action in actions}
    best = max(estimates, key=lambda action: estimates[action].score + _MIN_GAIN * (action in _CAUTIOUS))
    return Verdict(Option(best, estimates[best]), estimates[played or best])
