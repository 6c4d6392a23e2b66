"""Cards as one integer, with two bits to count each of the 26 kinds, so that hands add and subtract.

A kind is an index in `KINDS`, a trump in `TRUMP_CHOICES`, and a suit in `SUITS_IN_PLAY`. A *mask* has both bits set
for each of its kinds. The tables are indexed by trump first, and are all built from the engine's own `Order`.
"""

from collections.abc import Callable, Iterable
from typing import Any, Final, cast

import numpy as np
from numba import int64
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from engine.cards import JOKERS, SUITS, Card, Cards, rank_of
from engine.chuxiong.bots.fast.compiling import Ints, kernel
from engine.chuxiong.bots.odds import card_worth
from engine.chuxiong.rules import PACK, POINT_RANKS, RANKS
from engine.chuxiong.units import SUITS_IN_PLAY, TRUMP_CHOICES, Order, order_for

# Within any suit a later kind is shown before an earlier one, except for the 2 of trumps.
KINDS: Final = (
    *(rank + suit for suit in reversed(SUITS) for rank in RANKS[:-1]),
    *("2" + suit for suit in reversed(SUITS)),
    *JOKERS,
)
_BITS: Final = {card: 1 << 2 * kind for kind, card in enumerate(KINDS)}


def packed(cards: Iterable[Card]) -> int:
    return sum(_BITS[card] for card in cards)


def unpacked(cards: int) -> Cards:
    return tuple(card for kind, card in enumerate(KINDS) for _ in range(cards >> 2 * kind & 3))


def _mask(cards: Iterable[Card]) -> int:
    return 3 * packed(cards)


def _by_kind(fact: Callable[[Card, Order], float]) -> Any:
    return np.array([[fact(card, order_for(trump)) for card in KINDS] for trump in TRUMP_CHOICES])


def _in_suit(steps_up: range) -> Ints:
    """For each kind, the mask of those in its suit that are so many steps higher."""

    def mask(card: Card, order: Order) -> int:
        suit = order.of_suit(KINDS, order.suit[card])
        return _mask(other for other in suit if order.step[other] - order.step[card] in steps_up)

    return np.asarray(_by_kind(mask))


TRUMPS: Final = 0
SUIT_COUNT: Final = len(SUITS_IN_PLAY)
NO_TRUMP: Final = TRUMP_CHOICES.index("none")
WHOLE_PACK: Final = packed(PACK)
POINT_CARDS: Final = _mask(card for card in KINDS if rank_of(card) in POINT_RANKS)
JOKER_CARDS: Final = _mask(JOKERS)
RANK_CARDS: Final = np.array([_mask(rank + suit for suit in SUITS) for rank in RANKS])
ACES: Final = int(RANK_CARDS[RANKS.index("A")])
TWOS: Final = int(RANK_CARDS[RANKS.index("2")])
TOP_JOKER: Final = _mask(KINDS[-1:])
TRUMP_TWO: Final = np.array([_mask({"2" + trump} & set(KINDS)) for trump in TRUMP_CHOICES])
SUIT_CARDS: Final = np.array(
    [[_mask(order_for(trump).of_suit(KINDS, suit)) for suit in SUITS_IN_PLAY] for trump in TRUMP_CHOICES]
)
SUIT_OF: Final = _by_kind(lambda card, order: SUITS_IN_PLAY.index(order.suit[card]))
STEP: Final = _by_kind(lambda card, order: order.step[card])
WORTH: Final = _by_kind(card_worth)
ABOVE: Final = _in_suit(range(1, len(KINDS)))
BELOW: Final = _in_suit(range(-len(KINDS), 0))
NEXT_BELOW: Final = _in_suit(range(-1, 0))
FROM_STEP: Final = np.array(
    [
        [_mask(card for card in KINDS if order_for(trump).step[card] >= step) for step in range(STEP.max() + 2)]
        for trump in TRUMP_CHOICES
    ]
)
_ONE_OF_EACH: Final = packed(KINDS)


@intrinsic
def _population(context: Any, bits: Any) -> Any:
    return int64(int64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


# Each is one instruction of the processor.
bit_count, _leading_zeros, _trailing_zeros = cast(
    tuple[Callable[[int], int], ...], (_population, numbers.leading_zeros, numbers.trailing_zeros)
)


@kernel
def one(kind: int) -> int:
    return 1 << 2 * kind


@kernel
def distinct(cards: int) -> int:
    """One card of each kind that is here."""
    return (cards | cards >> 1) & _ONE_OF_EACH


@kernel
def paired(cards: int) -> int:
    """One card of each pair."""
    return cards >> 1 & _ONE_OF_EACH


@kernel
def count(cards: int) -> int:
    return bit_count(cards) + bit_count(cards >> 1 & _ONE_OF_EACH)


@kernel
def any_kind(cards: int) -> int:
    return _trailing_zeros(cards) >> 1


@kernel
def highest(cards: int, trump: int) -> int:
    """The kind that is shown first, of cards of one suit."""
    kind = (63 - _leading_zeros(cards)) >> 1
    trump_two = int(cards & ABOVE[trump, kind])
    return any_kind(trump_two) if trump_two else kind


@kernel
def lowest(cards: int, trump: int) -> int:
    """The kind that is shown last, of cards of one suit."""
    kind = any_kind(cards)
    return any_kind(int(cards & BELOW[trump, kind]) or cards)
