"""What cards are worth while they stay in the hand, measured in points."""

from typing import Final

from engine.cards import Card, Cards
from engine.chuxiong.order import TRUMPS, Order
from engine.chuxiong.rules import points_in

_SIDE_WORTH: Final = (0.0, 0.5, 1.0, 2.0, 6.0)
_TRUMP_WORTH: Final = (9.0, 9.5, 10.0, 10.5, 11.0, 13.0, 15.0, 18.0, 22.0)
"""Both by step, from the ten up."""
PAIR_WORTH: Final = 4.0
A_SPRING: Final = 500.0
"""What a trick is worth besides its points when a declared spring hangs on it."""
_POINTS_TAKEN_LATER: Final = 0.5
"""The part of the points kept in any hand that the landlord goes on to capture."""


def card_worth(card: Card, order: Order) -> float:
    return (_TRUMP_WORTH if order.suit[card] == TRUMPS else _SIDE_WORTH)[order.step[card]]


def worth(cards: Cards, hand: Cards, order: Order) -> float:
    """The power to take tricks that `hand` gives up with `cards`."""
    pairs_spent = sum(hand.count(card) == 2 for card in set(cards))
    return sum(card_worth(card, order) for card in cards) + PAIR_WORTH * pairs_spent


def landlords_gain(cards: Cards, takes: float) -> float:
    """What the landlord gains by these cards' points falling now, into a trick that they take with chance `takes`."""
    return points_in(cards) * (takes - _POINTS_TAKEN_LATER)
