"""Singles, pairs, tractors and dragons among packed cards of one suit.

A unit's length is its number of pairs, 0 for a single. Several lengths are packed four bits each, the longest lowest.
"""

from typing import Final

from engine.chuxiong.bots.fast.cards import (
    ABOVE,
    NEXT_BELOW,
    RANK_CARDS,
    WHOLE_PACK,
    any_kind,
    count,
    distinct,
    highest,
    one,
    paired,
)
from engine.chuxiong.bots.fast.compiling import kernel

LENGTH_BITS: Final = 4
LENGTH_MASK: Final = 15
IMPOSSIBLE: Final = -1


@kernel
def run_from(head: int, cards: int, most: int, trump: int) -> int:
    """The pair of kind `head` and those that link below it, up to `most` pairs in all."""
    run = 2 * one(head)
    for _ in range(most - 1):
        links = int(paired(cards) & NEXT_BELOW[trump, head])
        if not links:
            break
        head = highest(links, trump)
        run += 2 * one(head)
    return run


@kernel
def next_part(cards: int, trump: int) -> int:
    """The part of a split that holds the highest pair, or else the highest single."""
    pairs = paired(cards)
    if pairs:
        return run_from(highest(pairs, trump), cards, LENGTH_MASK, trump)
    return one(highest(cards, trump))


@kernel
def heads(cards: int, length: int, trump: int) -> int:
    """The top card of every unit of this length, even inside a bigger one."""
    if length == 0:
        return distinct(cards)
    found = left = paired(cards)
    while left and length > 1:
        head = any_kind(left)
        left -= one(head)
        if count(run_from(head, cards, length, trump)) < 2 * length:
            found -= one(head)
    return found


@kernel
def is_beaten(part: int, rival: int, trump: int) -> bool:
    """Whether `rival`, cards of the same suit, holds a higher unit of the same length."""
    return bool(heads(rival, count(part) // 2, trump) & ABOVE[trump, highest(part, trump)])


@kernel
def tractors(cards: int, lengths: int, trump: int) -> int:
    """The cards of separate tractors of these lengths, preferably low ones, or `IMPOSSIBLE`."""
    pairs, ways, wanted = count(paired(cards)), 1, lengths
    while wanted:
        ways, wanted = ways * pairs, wanted >> LENGTH_BITS
    for way in range(ways):  # its digits say which pair heads each tractor
        left, wanted, digits = cards, lengths, way
        while wanted:
            tops = paired(cards)
            for _ in range(digits % pairs):
                tops &= tops - 1
            head, length = any_kind(tops), wanted & LENGTH_MASK
            run = run_from(head, left, length, trump)
            if not paired(left) & one(head) or count(run) < 2 * length:
                break
            left, wanted, digits = left - run, wanted >> LENGTH_BITS, digits // pairs
        if not wanted:
            return cards - left
    return IMPOSSIBLE


@kernel
def with_length(lengths: int, length: int) -> int:
    """`lengths` with `length` inserted in order."""
    shift = 0
    while lengths >> shift & LENGTH_MASK > length:
        shift += LENGTH_BITS
    longer = lengths & (1 << shift) - 1
    return longer | length << shift | (lengths - longer) << LENGTH_BITS


@kernel
def dragon_rank(cards: int) -> int:
    """The place in `RANKS` of the dragon that these cards are, or `IMPOSSIBLE`."""
    for rank in range(len(RANK_CARDS)):
        if cards == RANK_CARDS[rank] & WHOLE_PACK:
            return rank
    return IMPOSSIBLE
