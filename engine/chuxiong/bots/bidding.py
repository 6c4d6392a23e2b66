"""Bidding, naming trump and burying, by the points that a hand can expect to capture."""

from itertools import combinations
from typing import Final, NamedTuple

from engine.cards import JOKERS, SUITS, Cards, rank_of, without
from engine.chuxiong.actions import SPRING, Bid, ChuxiongAction, Pass
from engine.chuxiong.auction import open_bids
from engine.chuxiong.bots.odds import worth
from engine.chuxiong.bots.springs import dares_spring
from engine.chuxiong.rules import ALL_POINTS, points_in
from engine.chuxiong.units import TRUMP_CHOICES, TRUMPS, Trump, order_for, pairs_in
from engine.chuxiong.view import ChuxiongView

BOLDNESS: Final = 5

_A_VOID: Final = 4.0
_A_BURIED_POINT: Final = 0.3
_OUT_OF_REACH: Final = 1000.0


# WAS: Bidding and naming trump, by the points that a hand can expect to capture.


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


# WAS: Choosing a burial: weak cards go, and whole side suits if they can, so that the landlord may ruff them.


def burials(view: ChuxiongView) -> list[Cards]:
    """Best first: for each choice of suits to be rid of, those and the cheapest of the other cards."""
    suits = [cards for suit in SUITS if (cards := view.order.of_suit(view.hand, suit))]
    emptied = [sum(chosen, ()) for count in range(len(suits) + 1) for chosen in combinations(suits, count)]
    candidates = dict.fromkeys(_filled(cards, view) for cards in emptied if len(cards) <= view.kitty_size)
    return sorted(candidates, key=lambda cards: _cost(cards, view))


def _filled(buried: Cards, view: ChuxiongView) -> Cards:
    while len(buried) < view.kitty_size:
        buried = min([(*buried, card) for card in without(view.hand, buried)], key=lambda cards: _cost(cards, view))
    return view.order.arranged(buried)


def _cost(buried: Cards, view: ChuxiongView) -> float:
    suits_kept = {view.order.suit[card] for card in without(view.hand, buried)}
    cost = worth(buried, view.hand, view.order) + _A_VOID * len(suits_kept)
    if not isinstance(view.bid, int):
        return cost  # points are nothing to a spring
    points = points_in(buried)
    return cost + _A_BURIED_POINT * points + (_OUT_OF_REACH if ALL_POINTS - points < view.bid else 0)
