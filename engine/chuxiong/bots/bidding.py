"""Bidding and naming trump, by the points that a hand can expect to capture."""

from typing import Final, NamedTuple

from engine.cards import JOKERS, Cards, rank_of
from engine.chuxiong.actions import SPRING, Bid, ChuxiongAction, Pass
from engine.chuxiong.auction import open_bids
from engine.chuxiong.bots.springs import dares_spring
from engine.chuxiong.order import TRUMP_CHOICES, TRUMPS, Trump, order_for
from engine.chuxiong.units import pairs_in
from engine.chuxiong.view import ChuxiongView


class Weights(NamedTuple):
    """Points that a landlord captures for each of these in the hand as dealt."""

    base: int
    trump: int
    joker: int
    trump_pair: int
    side_pair: int
    side_ace: int
    no_trump: int  # the farmers have fewer trumps too


# By table size: least squares over hands that this bot played to the last card. One hand is some 35 points off.
# `python -m engine.training.chuxiong --bidding HANDS` makes such a fit. The expert was trained in auctions with these.
WEIGHTS: Final = {
    3: Weights(base=-36, trump=10, joker=2, trump_pair=12, side_pair=7, side_ace=8, no_trump=32),
    4: Weights(base=-16, trump=10, joker=4, trump_pair=18, side_pair=5, side_ace=8, no_trump=28),
    5: Weights(base=-31, trump=11, joker=3, trump_pair=18, side_pair=12, side_ace=8, no_trump=22),
}
BOLDNESS: Final = 5
"""Points bid beyond those expected: a pass usually loses too, and a hand that goes well may end in spring."""


def calls(view: ChuxiongView, *, nerve: float) -> list[ChuxiongAction]:
    """Best first. A higher bid pays no more, so the only raise worth making is the least."""
    bids = open_bids(view.rules, view.calls)
    trump = trumps(view)[0]
    actions: list[ChuxiongAction] = [Pass()]
    if isinstance(least := bids[0], int):
        good_for = expected_points(view.hand, trump, view.rules.players) + BOLDNESS + nerve
        actions = [Bid(least), Pass()] if good_for >= least else [Pass(), Bid(least)]
    return [Bid(SPRING), *actions] if SPRING in bids and dares_spring(view, trump) else actions


def trumps(view: ChuxiongView) -> list[Trump]:
    """Best first."""
    return sorted(TRUMP_CHOICES, key=lambda trump: -expected_points(view.hand, trump, view.rules.players))


def expected_points(hand: Cards, trump: Trump, players: int) -> int:
    return sum(weight * number for weight, number in zip(WEIGHTS[players], holding(hand, trump), strict=True))


def holding(hand: Cards, trump: Trump) -> Weights:
    """How often each weight counts."""
    order = order_for(trump)
    held = order.of_suit(order.arranged(hand), TRUMPS)
    side = order.arranged(hand)[len(held) :]
    return Weights(
        base=1,
        trump=len(held),
        joker=sum(card in JOKERS for card in held),
        trump_pair=len(pairs_in(held)),
        side_pair=len(pairs_in(side)),
        side_ace=sum(rank_of(card) == "A" for card in side),
        no_trump=trump == "none",
    )
