"""Where the unseen cards may be, and how likely they are to beat a play."""

from collections.abc import Iterable
from itertools import chain
from math import prod
from typing import Final

from engine.cards import Cards, without
from engine.chuxiong.leads import Lead
from engine.chuxiong.order import SUITS_IN_PLAY, TRUMPS, Order
from engine.chuxiong.rules import PACK
from engine.chuxiong.units import height, units_in
from engine.chuxiong.view import ChuxiongView
from engine.chuxiong.winning import Strength

_COVERS_ANOTHER_PART: Final = 0.7
"""How often trumps that can answer the biggest part of a throw can answer one more."""


class Odds:
    """Treats each unseen card as falling by itself into a hand that has not shown out of its suit, or the kitty."""

    def __init__(self, view: ChuxiongView, order: Order) -> None:
        self.order = order
        self.others = [seat for seat in range(view.rules.players) if seat != view.seat]
        tricks = (*view.tricks, view.trick) if view.trick else view.tricks
        played = (played.cards for trick in tricks for played in trick.plays)
        unseen = order.arranged(without(PACK, chain(view.hand, view.buried, *played)))
        self.unseen = {suit: order.of_suit(unseen, suit) for suit in SUITS_IN_PLAY}

        voids = {
            (played.seat, trick.lead.suit)
            for trick in tricks
            for played in trick.plays
            if played.callout != "dragon" and order.sole_suit(played.cards) != trick.lead.suit
        }
        set_aside = len(unseen) - sum(view.counts[seat] for seat in self.others)
        self._shares: dict[tuple[int, str], float] = {}
        for suit in SUITS_IN_PLAY:
            room = {seat: view.counts[seat] for seat in self.others if (seat, suit) not in voids}
            places = max(1, set_aside + sum(room.values()))
            self._shares |= {(seat, suit): count / places for seat, count in room.items()}

    def share(self, seat: int, suit: str) -> float:
        """The chance that `seat` holds any one unseen card of `suit`."""
        return self._shares.get((seat, suit), 0.0)

    def may_be_held(self, suit: str) -> bool:
        return bool(self.unseen[suit]) and any(self.share(seat, suit) for seat in self.others)

    def holds(self, lead: Lead, best: Strength, against: Iterable[int]) -> float:
        """The chance that none of these seats can beat a play of strength `best`."""
        return prod(1 - self.beats(seat, lead, best) for seat in against)

    def beats(self, seat: int, lead: Lead, best: Strength) -> float:
        if lead.kind == "dragon":
            return 0.0
        size = len(lead.parts[0])
        # A throw on the table has stood, so nobody is higher in its suit.
        in_suit = 0.0 if best.ruffs or lead.kind == "throw" else self.has_higher(seat, lead.suit, size, best.height)
        if lead.suit == TRUMPS:
            return in_suit
        void = (1 - self.share(seat, lead.suit)) ** len(self.unseen[lead.suit])
        ruffs = self.has_higher(seat, TRUMPS, size, best.height if best.ruffs else -1)
        return min(1.0, in_suit + void * ruffs * _COVERS_ANOTHER_PART ** (len(lead.parts) - 1))

    def has_higher(self, seat: int, suit: str, size: int, than: int) -> float:
        """The chance that `seat` holds a unit of `size` cards in `suit` that is higher than the step `than`."""
        cards: Cards = self.unseen[suit]
        if size == 1:
            higher = sum(self.order.step[card] > than for card in cards)
        else:
            higher = sum(height(unit, self.order) > than for unit in units_in(cards, size, self.order))
        return 1 - (1 - self.share(seat, suit) ** size) ** higher
