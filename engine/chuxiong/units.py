"""Singles, pairs, tractors and dragons, and how to find them among cards.

A unit is its cards from high to low, so its length tells its kind and its first card its height.
Every function but `dragons_in` expects cards of one suit, as `Order.arranged` puts them.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, Literal

from engine.cards import Cards, rank_of, without
from engine.chuxiong.order import Order
from engine.chuxiong.rules import RANKS

UnitKind = Literal["single", "pair", "tractor"]

SINGLE: Final = 1
PAIR: Final = 2
_DRAGON: Final = 8


def kind_of(unit: Cards) -> UnitKind:
    if len(unit) > PAIR:
        return "tractor"
    return "pair" if len(unit) == PAIR else "single"


def height(unit: Cards, order: Order) -> int:
    return order.step[unit[0]]


def pairs_in(cards: Cards) -> list[Cards]:
    return [(card, twin) for card, twin in pairwise(cards) if card == twin]


def units_in(cards: Cards, size: int, order: Order) -> list[Cards]:
    """Every unit of `size` cards, even inside a bigger one, highest first."""
    if size == SINGLE:
        return [(card,) for card in dict.fromkeys(cards)]
    units = pairs = pairs_in(cards)
    for _ in range(size // PAIR - 1):
        units = [unit + pair for unit in units for pair in pairs if _links(unit, pair, order)]
    return units


def tractor_sets(cards: Cards, lengths: Sequence[int], order: Order) -> Iterator[Cards]:
    """The cards of each way to cut out separate tractors of these `lengths`, counted in pairs."""
    if not lengths:
        yield ()
        return
    for tractor in units_in(cards, lengths[0] * PAIR, order):
        for others in tractor_sets(without(cards, tractor), lengths[1:], order):
            yield tractor + others


def has_tractors(cards: Cards, lengths: Sequence[int], order: Order) -> bool:
    return next(tractor_sets(cards, lengths, order), None) is not None


def split(cards: Cards, order: Order) -> tuple[Cards, ...]:
    """Tractors as long as they go, then pairs, then singles: the biggest part first, then the highest."""
    parts: list[Cards] = []
    for pair in pairs_in(cards):
        # Equal 2-pairs arrive in ♠ ♥ ♣ ♦ order, so the first of them is the one that links, up and down.
        above = next((index for index, part in enumerate(parts) if _links(part, pair, order)), None)
        if above is None:
            parts.append(pair)
        else:
            parts[above] += pair
    parts.sort(key=len, reverse=True)
    return (*parts, *((card,) for card in cards if cards.count(card) == 1))


def dragons_in(cards: Cards) -> list[Cards]:
    """Each rank of which all eight cards are here, highest first."""
    if len(cards) < _DRAGON:
        return []
    ranks = [rank_of(card) for card in cards]
    whole = [rank for rank in reversed(RANKS) if ranks.count(rank) == _DRAGON]
    return [tuple(card for card in cards if rank_of(card) == rank) for rank in whole]


def is_dragon(cards: Cards) -> bool:
    return len(cards) == _DRAGON and len({rank_of(card) for card in cards}) == 1


def _links(unit: Cards, pair: Cards, order: Order) -> bool:
    return order.step[unit[-1]] - order.step[pair[0]] == 1
