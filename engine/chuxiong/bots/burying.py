"""Choosing a burial: weak cards go, and whole side suits if they can, so that the landlord may ruff them."""

from itertools import combinations
from typing import Final

from engine.cards import SUITS, Cards, without
from engine.chuxiong.bots.worth import worth
from engine.chuxiong.rules import ALL_POINTS, points_in
from engine.chuxiong.view import ChuxiongView

_A_VOID: Final = 4.0
_A_BURIED_POINT: Final = 0.3
_OUT_OF_REACH: Final = 1000.0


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
