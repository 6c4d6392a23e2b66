"""What the first play of a trick is, and so what it asks of the others."""

from typing import Literal

from msgspec import Struct

from engine.cards import Cards
from engine.chuxiong.order import TRUMPS, Order
from engine.chuxiong.units import PAIR, is_dragon, kind_of, split
from engine.refusal import Refusal

LeadKind = Literal["single", "pair", "tractor", "throw", "dragon"]


class Lead(Struct, frozen=True):
    kind: LeadKind
    suit: str  # the suit that it draws: trumps for a dragon
    size: int  # cards
    parts: tuple[Cards, ...]  # the biggest first; a dragon is one part

    @property
    def pairs(self) -> int:
        """Those inside tractors too."""
        return sum(len(part) // PAIR for part in self.parts)

    @property
    def tractors(self) -> tuple[int, ...]:
        """Their lengths in pairs, longest first."""
        if self.kind == "dragon":
            return ()
        return tuple(len(part) // PAIR for part in self.parts if len(part) > PAIR)


def read_lead(cards: Cards, order: Order) -> Lead:
    """Refuses cards of several suits, unless they are a dragon."""
    cards = order.arranged(cards)
    if is_dragon(cards):
        return Lead("dragon", TRUMPS, len(cards), (cards,))
    suit = order.sole_suit(cards)
    if suit is None:
        raise Refusal("lead_of_mixed_suits")
    parts = split(cards, order)
    return Lead("throw" if len(parts) > 1 else kind_of(cards), suit, len(cards), parts)
