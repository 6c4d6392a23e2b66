"""The expert's bidding and doubling. From the hand alone, one network values every choice in every course of talk."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np

from engine.classic import bidding, dealing
from engine.classic.actions import Bid, ClassicAction, Double, Pass
from engine.classic.bots.expert.network import Array, Layers, Option, Verdict, activations, load, sigmoid
from engine.classic.bots.fast.features import HAND_FEATURES, describe_dealt
from engine.classic.bots.fast.packed import Ints, pack
from engine.classic.ranks import ranks_of
from engine.classic.rules import ClassicRules
from engine.classic.state import PASSED, State
from engine.classic.view import ClassicView
from engine.game import Estimate

AUCTION_FEATURES: Final = HAND_FEATURES + 5
CHANCE, SCORE = range(2)
SCORE_UNIT: Final = 4
"""In stakes; it keeps the network's outputs near 1."""

_CAUTIOUS: Final = (Pass(), Double(False))
_PRUDENCE: Final = 0.2  # in stakes: a smaller gain may be the network's error, and is not worth a bluff


class Talk(NamedTuple):
    """What has been said, by seat counted from the first bidder."""

    bids: tuple[int | None, ...]
    doubles: tuple[bool | None, ...]


def opening() -> State:
    """The start of an auction with every say that any rules allow. Its cards mean nothing."""
    rules = ClassicRules(doubling=True)
    deal = dealing.deal(rules, b"", 0)
    return State(rules=rules, deal=deal, phase="bid", turn=(0,), hands=deal.hands)


def sequels(state: State) -> dict[ClassicAction, State]:
    """Where each choice leads. The cautious one comes first; there are none once the talk is over."""
    if state.phase == "double":
        return {Double(value): bidding.answer_doubling(state, state.turn[0], value) for value in (False, True)}
    if state.phase == "bid":
        values = (PASSED, *bidding.open_bids(state.rules, (), state.bid))
        return {Bid(value) if value else Pass(): bidding.speak(state, state.turn[0], value) for value in values}
    return {}


def _choices(state: State) -> Iterator[tuple[Talk, ClassicAction]]:
    for action, sequel in sequels(state).items():
        yield Talk(state.bids, state.doubles), action
        yield from _choices(sequel)


SLOTS: Final = {choice: slot for slot, choice in enumerate(_choices(opening()))}
"""Each choice's place among the network's outputs."""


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


def prospects(outputs: Array) -> Array:
    """By hand and slot: the chance of winning, and the score in stakes. A redeal counts as half a win."""
    found = outputs.reshape(len(outputs), len(SLOTS), 2).copy()
    found[..., CHANCE] = sigmoid(found[..., CHANCE])
    found[..., SCORE] *= SCORE_UNIT
    return found


def valued(layers: Layers, hands: Ints, rules: ClassicRules) -> Array:
    return prospects(activations(layers, inputs(hands, rules))[-1])


def weigh(view: ClassicView, played: ClassicAction | None) -> Verdict:
    (values,) = valued(load()["auction"], np.array([pack(ranks_of(view.hand))]), view.rules)
    talk = Talk(
        view.bids[view.first :] + view.bids[: view.first], view.doubles[view.first :] + view.doubles[: view.first]
    )
    actions: list[ClassicAction] = (
        [Double(False), Double(True)] if view.phase == "double" else [*map(Bid, view.open_bids)]
    )
    if view.can_pass:
        actions.append(Pass())
    estimates = {action: Estimate(*values[SLOTS[talk, action]].tolist()) for action in actions}
    best = max(estimates, key=lambda action: estimates[action].score + _PRUDENCE * (action in _CAUTIOUS))
    return Verdict(Option(best, estimates[best]), estimates[played or best])
