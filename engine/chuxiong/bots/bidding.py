"""Bidding, naming trump and burying, by the points that a hand can expect to capture."""

from itertools import combinations
from typing import Final, NamedTuple

from engine.cards import JOKERS, SUITS, Cards, rank_of, without
from engine.chuxiong.actions import SPRING, Bid, ChuxiongAction, Pass
from engine.chuxiong.auction import open_bids
from engine.chuxiong.bots.odds import worth
from engine.chuxiong.bots.springs import should_bid_spring
from engine.chuxiong.rules import ALL_POINTS, points_in
from engine.chuxiong.units import TRUMP_CHOICES, TRUMPS, Trump, order_for, pairs_in
from engine.chuxiong.view import ChuxiongView

BOLDNESS: Final = 5
"""How many points the bot bids above its estimate. A pass usually loses too, and a good hand may end in spring."""


_A_VOID: Final = 4.0
_A_BURIED_POINT: Final = 0.3
_OUT_OF_REACH: Final = 1000.0


class Weights(NamedTuple):
    """Points that a landlord captures for each of these in the hand as dealt."""

    base: int
    trump: int
    joker: int
    trump_pair: int
    side_pair: int
    side_ace: int
    no_trump: int  # the farmers have fewer trumps too


# By table size: least squares over hands that this bot played to the last card. A typical error is 35 points.
# `python -m engine.training.chuxiong --bidding HANDS` makes such a fit. The expert was trained in auctions with these.
WEIGHTS: Final = {
    3: Weights(base=-36, trump=10, joker=2, trump_pair=12, side_pair=7, side_ace=8, no_trump=32),
    4: Weights(base=-16, trump=10, joker=4, trump_pair=18, side_pair=5, side_ace=8, no_trump=28),
    5: Weights(base=-31, trump=11, joker=3, trump_pair=18, side_pair=12, side_ace=8, no_trump=22),
}


def calls(view: ChuxiongView, *, noise: float) -> list[ChuxiongAction]:
    """Best first. A higher bid pays no more, so only the lowest raise is worth making."""
    bids = open_bids(view.rules, view.calls)
    trump = trumps(view)[0]
    actions: list[ChuxiongAction] = [Pass()]
    if isinstance(least := bids[0], int):
        good_for = expected_points(view.hand, trump, view.rules.players) + BOLDNESS + noise
        actions = [Bid(least), Pass()] if good_for >= least else [Pass(), Bid(least)]
    return [Bid(SPRING), *actions] if SPRING in bids and should_bid_spring(view, trump) else actions


def trumps(view: ChuxiongView) -> list[Trump]:
    """Best first."""
    return sorted(TRUMP_CHOICES, key=lambda trump: -expected_points(view.hand, trump, view.rules.players))


def expected_points(hand: Cards, trump: Trump, players: int) -> int:
    return sum(weight * number for weight, number in zip(WEIGHTS[players], holding(hand, trump), strict=True))


def holding(hand: Cards, trump: Trump) -> Weights:
    """The hand's features: the number by which each weight is multiplied."""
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


def burials(view: ChuxiongView) -> list[Cards]:
    """Burials, best first. Each empties some side suits, so that they can be ruffed, and adds the weakest cards."""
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
        return cost  # points don't matter in a spring
    points = points_in(buried)
    return cost + _A_BURIED_POINT * points + (_OUT_OF_REACH if ALL_POINTS - points < view.bid else 0)
