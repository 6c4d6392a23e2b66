"""Whether a throw (甩牌) stands, and what it costs when it does not."""

from collections.abc import Iterable
from itertools import chain
from typing import Final

from msgspec import Struct

from engine.cards import Cards
from engine.chuxiong.leads import Lead
from engine.chuxiong.order import Order
from engine.chuxiong.units import height, kind_of, units_in

FINE_PER_CARD: Final = 10


class FailedThrow(Struct, frozen=True):
    """All of this is public. Who broke the throw is not, and is never worked out."""

    attempt: Cards
    fine: int
    forced: Cards


def failure(lead: Lead, other_hands: Iterable[Cards], order: Order) -> FailedThrow | None:
    """None if the lead stands, as any lead but a throw does."""
    if lead.kind != "throw":
        return None
    rivals = [order.of_suit(hand, lead.suit) for hand in other_hands]
    beaten = [part for part in lead.parts if any(is_beaten(part, rival, order) for rival in rivals)]
    if not beaten:
        return None
    fined = [part for part in beaten if kind_of(part) == kind_of(beaten[0])]
    return FailedThrow(
        attempt=order.arranged(chain(*lead.parts)),
        fine=FINE_PER_CARD * sum(len(part) for part in fined),
        # The last one shown is the lowest, and of equal 2s the last in ♠ ♥ ♣ ♦.
        forced=max(fined, key=lambda part: order.place[part[0]]),
    )


def is_beaten(part: Cards, rival: Cards, order: Order) -> bool:
    """Whether `rival`, cards of the same suit, holds a higher unit of the same size."""
    units = units_in(rival, len(part), order)
    return bool(units) and height(units[0], order) > height(part, order)
