"""Bidding and naming trump, by the points that a hand can expect to capture."""

from typing import Final

from engine.cards import Cards
from engine.chuxiong.actions import SPRING, Bid, ChuxiongAction, Pass
from engine.chuxiong.auction import open_bids
from engine.chuxiong.bots.springs import dares_spring
from engine.chuxiong.bots.worth import worth
from engine.chuxiong.order import TRUMP_CHOICES, Trump, order_for
from engine.chuxiong.view import ChuxiongView

POINTS_BY_WORTH: Final = {3: (0.7, 0.0), 4: (0.7, 0.0), 5: (0.7, 0.0)}


def calls(view: ChuxiongView, *, nerve: float) -> list[ChuxiongAction]:
    """The least raise if the hand is good for it, since a higher bid pays no more; else a pass."""
    bids = open_bids(view.rules, view.calls)
    trump = trumps(view)[0]
    raises = [value for value in bids if isinstance(value, int)][:1]
    actions: list[ChuxiongAction] = [Pass(), *(Bid(value) for value in raises)]
    if raises and expected_points(view.hand, trump, view.rules.players) + nerve >= raises[0]:
        actions.reverse()
    if SPRING in bids and dares_spring(view, trump):
        actions.insert(0, Bid(SPRING))
    return actions


def trumps(view: ChuxiongView) -> list[Trump]:
    """Best first."""
    return sorted(TRUMP_CHOICES, key=lambda trump: -expected_points(view.hand, trump, view.rules.players))


def expected_points(hand: Cards, trump: Trump, players: int) -> float:
    slope, base = POINTS_BY_WORTH[players]
    return base + slope * worth(hand, hand, order_for(trump))
