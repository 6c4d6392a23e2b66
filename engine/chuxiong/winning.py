"""Which play takes a trick."""

from typing import Final, NamedTuple

from engine.cards import Cards, rank_of
from engine.chuxiong.leads import Lead
from engine.chuxiong.order import TRUMPS, Order
from engine.chuxiong.rules import RANKS
from engine.chuxiong.units import has_tractors, height, is_dragon, pairs_in, units_in


class Strength(NamedTuple):
    """Compares as the plays do."""

    ruffs: bool
    height: int


_NO_STRENGTH: Final = Strength(ruffs=False, height=-1)


def strength(cards: Cards, lead: Lead, order: Order) -> Strength:
    """How high arranged `cards` stand in a trick with this lead; `_NO_STRENGTH` if they do not compete."""
    if lead.kind == "dragon":
        return Strength(ruffs=False, height=RANKS.index(rank_of(cards[0]))) if is_dragon(cards) else _NO_STRENGTH
    suit = order.sole_suit(cards)
    if suit not in (lead.suit, TRUMPS) or not _covers(cards, lead, order):
        return _NO_STRENGTH
    highest = units_in(cards, len(lead.parts[0]), order)[0]
    return Strength(ruffs=suit != lead.suit, height=height(highest, order))


def _covers(cards: Cards, lead: Lead, order: Order) -> bool:
    return len(pairs_in(cards)) >= lead.pairs and has_tractors(cards, lead.tractors, order)
