"""Cards by name: rank then suit (``3s``, ``Th``), with ``X`` and ``D`` for the small and the big joker."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Final

from msgspec import Meta

from engine.errors import IllegalAction

# In Python, `$` alone would let a line break follow a joker.
Card = Annotated[str, Meta(pattern=r"^(?:[2-9TJQKA][shcd]|X|D)(?!\n)$", max_length=2)]
Cards = tuple[Card, ...]

SUITS: Final = "shcd"
SMALL_JOKER: Final = "X"
BIG_JOKER: Final = "D"
JOKERS: Final = (SMALL_JOKER, BIG_JOKER)


def rank_of(card: Card) -> str:
    """A joker's rank is its name."""
    return card[0]


def suit_of(card: Card) -> str:
    """The printed suit; empty for a joker."""
    return card[1:]


def pack_of(ranks: str) -> Cards:
    """One card of each suit for each of `ranks`, and both jokers."""
    return (*(rank + suit for rank in ranks for suit in SUITS), *JOKERS)


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    """`hand` without `cards`, in the same order. Raises `IllegalAction` if the hand does not hold them all."""
    left = list(hand)
    try:
        for card in cards:
            left.remove(card)
    except ValueError:
        raise IllegalAction("cards_not_held") from None
    return tuple(left)


def same_cards(these: Iterable[Card], those: Iterable[Card]) -> bool:
    return Counter(these) == Counter(those)
