"""Cards packed into one integer, and the decorator that compiles functions on them.

Each rank's count takes four bits, so adding and removing cards is arithmetic. A *mask* is such an integer with counts
of 0 or 1, which stands for a set of ranks. Wild cards are counted apart, in the four bits above the jokers.
"""

from collections.abc import Iterable
from inspect import signature
from pathlib import Path
from typing import Annotated, Final, get_args

import numpy as np
from numpy.typing import NDArray

from engine.classic.ranks import ACE, BIG, SMALL, TWO, Rank, Ranks
from engine.compiling import OPTIONS, Function, cached, fingerprint

Ints = Annotated[NDArray[np.int64], "int64[::1]"]
IntRows = Annotated[NDArray[np.int64], "int64[:, ::1]"]
Floats = Annotated[NDArray[np.float32], "float32[::1]"]
FloatRows = Annotated[NDArray[np.float32], "float32[:, ::1]"]

_SCALARS: Final = {int: "int64", float: "float64", bool: "boolean"}
_HERE: Final = Path(__file__).parent
_VERSION: Final = fingerprint([*_HERE.glob("*.py"), _HERE.parents[1] / "shapes.py", _HERE.parents[1] / "ranks.py"])

RANKS: Final = BIG + 1
EVERY_RANK: Final = sum(1 << 4 * rank for rank in range(RANKS))
UP_TO_ACE: Final = sum(1 << 4 * rank for rank in range(ACE + 1))
UP_TO_TWO: Final = sum(1 << 4 * rank for rank in range(TWO + 1))
BOTH_JOKERS: Final = 1 << 4 * SMALL | 1 << 4 * BIG

WILD: Final = RANKS
"""Where wild cards are counted. It is also the wild rank of a deal that has none."""
WILD_CARD: Final = 1 << 4 * WILD
NATURAL: Final = WILD_CARD - 1
"""The bits of the cards that are not wild."""

_LOW_HALVES: Final = 0x0F0F0F0F0F0F0F0F
_EVERY_BYTE: Final = 0x0101010101010101


def compiled(function: Function) -> Function:
    """Compile at import, for the annotated types. Otherwise numba would compile a copy for each constant argument."""
    annotations = [parameter.annotation for parameter in signature(function).parameters.values()]
    types = "".join(f"{_SCALARS.get(annotation) or get_args(annotation)[1]}, " for annotation in annotations)
    return cached(function, _VERSION, f"({types})", **OPTIONS)


def pack(ranks: Iterable[Rank]) -> int:
    return sum(1 << 4 * rank for rank in ranks)


def unpack(cards: int) -> Ranks:
    """High to low."""
    return tuple(rank for rank in reversed(range(RANKS)) for _ in range(cards >> 4 * rank & 15))


@compiled
def count(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15


@compiled
def moved(cards: int, rank: int, to: int) -> int:
    """The cards, with those of `rank` counted at `to`. This makes a rank wild, or turns it back."""
    return cards + count(cards, rank) * ((1 << 4 * to) - (1 << 4 * rank))


@compiled
def wrapped_product(factor: int, other: int) -> int:
    """The low 64 bits of the product. With a plain `*`, numba lets the compiler assume that it never overflows."""
    return int(np.int64(np.uint64(factor) * np.uint64(other)))


@compiled
def size(cards: int) -> int:
    return wrapped_product((cards & _LOW_HALVES) + (cards >> 4 & _LOW_HALVES), _EVERY_BYTE) >> 56 & 255


@compiled
def at_least(cards: int, copies: int) -> int:
    """The mask of the ranks that have at least `copies` natural cards."""
    return (cards + (8 - copies) * EVERY_RANK) >> 3 & EVERY_RANK


@compiled
def lowest(mask: int) -> int:
    return size(((mask & -mask) - 1) & EVERY_RANK)


@compiled
def span(low: int, length: int) -> int:
    """The mask of `length` ranks from `low` up."""
    return (EVERY_RANK & ((1 << 4 * length) - 1)) << 4 * low


@compiled
def less(cards: int, gone: int) -> int:
    """`cards` minus `gone`. Cards in `gone` that are not in `cards` are ignored."""
    difference = (cards | 8 * EVERY_RANK) - gone
    return difference & 7 * (difference >> 3 & EVERY_RANK) | max(difference, 0) & ~NATURAL


@compiled
def filled(hand: int, wanted: int) -> int:
    """The cards of `hand` that stand for the natural cards `wanted`, or -1 if it has too few wild cards."""
    gaps = less(wanted, hand)
    return wanted - gaps + size(gaps) * WILD_CARD if size(gaps) <= count(hand, WILD) else -1
