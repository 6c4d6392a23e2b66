"""The move generator. A move is a row of two integers: its cards, and a code for its shape, length and lowest rank."""

from typing import Final

import numpy as np

from engine.classic import shapes
from engine.classic.bots.fast.packed import (
    BOTH_JOKERS,
    RANKS,
    UP_TO_ACE,
    IntRows,
    at_least,
    compiled,
    count,
    lowest,
    pack,
    span,
)
from engine.classic.shapes import SHAPES, Combo

CARDS, CODE = range(2)
PASS: Final = 0
"""The code of a pass. It is also `to_beat` when a seat leads."""
MOST_MOVES: Final = 1024
"""No hand has more legal leads than this."""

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
_KICKER_WIDTH: Final = np.array([0, *(shape.kicker_width for shape in SHAPES)])


def move_of(combo: Combo | None) -> tuple[int, int]:
    """None is a pass."""
    if combo is None:
        return 0, PASS
    return pack(combo.ranks), code_of(SHAPES.index(combo.shape) + 1, combo.length, combo.low)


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
def _add_body(hand: int, code: int, rocket_kickers: bool, moves: IntRows, found: int) -> int:
    """Adds a move for each way to give the body its kickers."""
    kind, length, low = parts_of(code)
    body = span(low, length)
    stock = hand & ~(15 * body)
    if _KICKER_WIDTH[kind] == 2:
        stock = at_least(stock, 2)
    else:  # never four alike, nor three that would lengthen the chain
        stock -= at_least(stock, 4)
        stock -= at_least(stock, 3) & (body << 4 | body >> 4) & UP_TO_ACE
    kickers = _lowest_units(stock, KICKERS[kind] * length)
    while kickers >= 0:
        if rocket_kickers or kickers & BOTH_JOKERS != BOTH_JOKERS:
            moves[found, CARDS] = body * WIDTH[kind] + kickers * _KICKER_WIDTH[kind]
            moves[found, CODE] = code
            found += 1
        kickers = _next_units(stock, kickers) if kickers else -1
    return found


@compiled
def legal_moves(hand: int, to_beat: int, rocket_kickers: bool, moves: IntRows) -> int:
    """Fills `moves`, and returns how many there are. A pass comes first, and the moves of one body come together."""
    led, led_length, led_low = parts_of(to_beat)
    moves[0, CARDS], moves[0, CODE] = 0, PASS
    found = 0 if to_beat == PASS else 1
    for kind in range(SINGLE, ROCKET):
        if to_beat != PASS and kind != led and (kind != BOMB or led == ROCKET):
            continue
        length = led_length if kind == led else SHORTEST[kind]
        lows = starts(hand, WIDTH[kind], length)
        if kind == led:
            lows &= -1 << 4 * (led_low + 1)
        while lows:
            found = _add_body(hand, code_of(kind, length, lowest(lows)), rocket_kickers, moves, found)
            lows &= lows - 1
            if not lows and to_beat == PASS and length > 1:
                length += 1
                lows = starts(hand, WIDTH[kind], length)
    if hand & BOTH_JOKERS == BOTH_JOKERS and led != ROCKET:
        moves[found, CARDS], moves[found, CODE] = BOTH_JOKERS, code_of(ROCKET, 2, lowest(BOTH_JOKERS))
        found += 1
    return found
