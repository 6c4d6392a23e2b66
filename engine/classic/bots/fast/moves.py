"""The move generator. A move is a row of two integers: its cards, and a code for its shape, length and lowest rank.

It lists every legal move that has no wild card. Of the many that have one, it leaves out the most wasteful.
"""

from typing import Final

import numpy as np

from engine.classic import shapes
from engine.classic.bots.fast.packed import (
    BOTH_JOKERS,
    NATURAL,
    RANKS,
    UP_TO_ACE,
    UP_TO_TWO,
    WILD,
    WILD_CARD,
    IntRows,
    at_least,
    compiled,
    count,
    filled,
    less,
    lowest,
    size,
    span,
)
from engine.classic.ranks import ACE, SMALL
from engine.classic.shapes import SHAPES, Combo

CARDS, CODE = range(2)
CODE_BITS: Final = 12
PASS: Final = 0
"""The code of a pass. It is also `to_beat` when a seat leads."""
MOST_MOVES: Final = 2048
"""No hand has more leads than this."""

# A kind is a shape's place in `SHAPES`, counted from 1.
KINDS: Final = len(SHAPES) + 1
SINGLE, PAIR, TRIO, SINGLE_CHAIN, BOMB, ROCKET = (
    SHAPES.index(shape) + 1
    for shape in (shapes.SINGLE, shapes.PAIR, shapes.TRIO, shapes.SINGLE_CHAIN, shapes.BOMB, shapes.ROCKET)
)
WIDTH: Final = np.array([0, *(shape.width for shape in SHAPES)])
CARDS_PER_RANK: Final = np.array([0, *(shape.cards_per_rank for shape in SHAPES)])
KICKERS: Final = np.array([0, *(shape.kickers for shape in SHAPES)])
SHORTEST: Final = np.array([0, *(shape.lengths[0] for shape in SHAPES)])
KICKER_WIDTH: Final = np.array([0, *(shape.kicker_width for shape in SHAPES)])

SOFT, HARD, PURE = range(3)
"""A bomb's code has one of these in place of its length, so that a stronger bomb has a higher code."""
_BOMBS: Final = (shapes.SOFT_BOMB, shapes.BOMB, shapes.PURE_BOMB)

_MOST_WILD_KICKERS: Final = 4  # ways to give one body its kickers, in moves that have a wild card
_LARGE_HAND: Final = 10  # a larger hand puts at most `_MOST_GAPS` wild cards in a body that is not a bomb
_MOST_GAPS: Final = 2


def code_for(combo: Combo | None) -> int:
    """None is a pass."""
    if combo is None:
        return PASS
    if combo.shape in _BOMBS:
        return code_of(BOMB, _BOMBS.index(combo.shape), combo.low)
    return code_of(SHAPES.index(combo.shape) + 1, combo.length, combo.low)


def body_for(code: int) -> Combo:
    kind, length, low = parts_of(code)
    return Combo(_BOMBS[length], low) if kind == BOMB else Combo(SHAPES[kind - 1], low, length)


@compiled
def code_of(kind: int, length: int, low: int) -> int:
    return kind << 8 | length << 4 | low


@compiled
def parts_of(code: int) -> tuple[int, int, int]:
    """(kind, length, low)"""
    return code >> 8, code >> 4 & 15, code & 15


@compiled
def is_bomb(code: int) -> bool:
    return code >> 8 >= BOMB


@compiled
def starts(hand: int, width: int, length: int) -> int:
    """The mask of the ranks at which the hand can start a body."""
    mask = at_least(hand, width)
    if length > 1:
        mask &= UP_TO_ACE
    for _ in range(length - 1):
        mask &= mask >> 4
    return mask


@compiled
def starts_with_gaps(hand: int, width: int, length: int, gaps: int) -> int:
    """As `starts`, if so many cards of the body may be missing."""
    mask = starts(hand, width, length)
    if gaps:
        for low in range(SMALL if length == 1 else ACE - length + 2):
            if size(less(width * span(low, length), hand)) <= gaps:
                mask |= 1 << 4 * low
    return mask


@compiled
def _lowest_units(stock: int, wanted: int) -> int:
    """The lowest `wanted` cards of `stock`, or -1 if it has too few."""
    chosen = 0
    for _ in range(wanted):
        if chosen == stock:
            return -1
        chosen += 1 << 4 * lowest(at_least(stock - chosen, 1))
    return chosen


@compiled
def _next_units(stock: int, chosen: int) -> int:
    """The next higher choice of the same number of cards from `stock`, or -1 after the last."""
    below = 0
    for rank in range(RANKS):
        if below and count(chosen, rank) < count(stock, rank):
            return (((chosen >> 4 * rank) + 1) << 4 * rank) + _lowest_units(stock, below - 1)
        below += count(chosen, rank)
    return -1


@compiled
def _add(cards: int, code: int, moves: IntRows, found: int) -> int:
    moves[found, CARDS], moves[found, CODE] = cards, code
    return found + 1


@compiled
def _kicker_stock(hand: int, body: int, width: int) -> int:
    """The natural cards, or the ranks of the pairs, that may be kickers of this width."""
    stock = hand & NATURAL & ~(15 * body)
    if width == 2:
        return at_least(stock, 2) | (at_least(stock, 1) & UP_TO_TWO if count(hand, WILD) else 0)
    stock -= at_least(stock, 4)  # never four alike, nor three that would lengthen the chain
    return stock - (at_least(stock, 3) & (body << 4 | body >> 4) & UP_TO_ACE)


@compiled
def _add_body(hand: int, code: int, rocket_kickers: bool, wild_rank: int, moves: IntRows, found: int) -> int:
    """Adds a move for each way to give the body its kickers."""
    kind, length, low = parts_of(code)
    cards = filled(hand, span(low, length) * WIDTH[kind])
    wanted, width = KICKERS[kind] * length, KICKER_WIDTH[kind]
    if not wanted:
        return _add(cards, code, moves, found) if cards & NATURAL or low == wild_rank else found
    stock, room = _kicker_stock(hand - cards, span(low, length), width), _MOST_WILD_KICKERS
    for all_wild in range(min(wanted, count(hand - cards, WILD) // width) + 1):
        taken = cards + all_wild * width * WILD_CARD
        kickers = _lowest_units(stock, wanted - all_wild)
        while kickers >= 0 and (room or not count(taken, WILD)):
            rest = filled(hand - taken, kickers * width)
            is_wild = count(taken | rest, WILD) > 0
            is_allowed = rest >= 0 and (taken | rest) & NATURAL and (room or not is_wild)
            if is_allowed and (rocket_kickers or kickers & BOTH_JOKERS != BOTH_JOKERS):
                found = _add(taken + rest, code, moves, found)
                room -= is_wild
            kickers = _next_units(stock, kickers) if kickers else -1
    return found


@compiled
def _add_bombs(hand: int, to_beat: int, wild_rank: int, moves: IntRows, found: int) -> int:
    wilds = count(hand, WILD)
    lows = at_least(hand, max(4 - wilds, 1)) & UP_TO_TWO
    while lows:
        low = lowest(lows)
        code = code_of(BOMB, HARD if count(hand, low) == 4 else SOFT, low)
        if code > to_beat:
            found = _add(filled(hand, 4 << 4 * low), code, moves, found)
        lows &= lows - 1
    if wilds == 4 and code_of(BOMB, PURE, wild_rank) > to_beat:
        found = _add(4 * WILD_CARD, code_of(BOMB, PURE, wild_rank), moves, found)
    if hand & BOTH_JOKERS == BOTH_JOKERS and code_of(ROCKET, 2, SMALL) > to_beat:
        found = _add(BOTH_JOKERS, code_of(ROCKET, 2, SMALL), moves, found)
    return found


@compiled
def legal_moves(hand: int, to_beat: int, rocket_kickers: bool, wild_rank: int, moves: IntRows) -> int:
    """Fills `moves`, and returns how many there are. A pass comes first, and the moves of one body come together."""
    led, led_length, led_low = parts_of(to_beat)
    gaps = count(hand, WILD) if size(hand) <= _LARGE_HAND else min(count(hand, WILD), _MOST_GAPS)
    found = 0 if to_beat == PASS else _add(0, PASS, moves, 0)
    for kind in range(SINGLE, BOMB):
        if to_beat != PASS and kind != led:
            continue
        length = led_length if kind == led else SHORTEST[kind]
        lows = starts_with_gaps(hand, WIDTH[kind], length, gaps)
        if kind == led:
            lows &= -1 << 4 * (led_low + 1)
        while lows:
            found = _add_body(hand, code_of(kind, length, lowest(lows)), rocket_kickers, wild_rank, moves, found)
            lows &= lows - 1
            if not lows and to_beat == PASS and length > 1:
                length += 1
                lows = starts_with_gaps(hand, WIDTH[kind], length, gaps)
    return _add_bombs(hand, to_beat, wild_rank, moves, found)
