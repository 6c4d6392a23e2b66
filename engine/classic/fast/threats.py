"""How likely the other seats are to hold an answer to a play, if the unseen cards lie at random."""

from math import comb
from typing import Final

import numpy as np

from engine.classic.fast.compiling import FloatRows, Ints, compiled
from engine.classic.fast.moves import CARDS_PER_RANK, PASS, ROCKET, WIDTH, parts_of
from engine.classic.fast.packed import RANKS, count, size
from engine.classic.fast.table import COUNT, HAND, KNOWN, are_opponents
from engine.classic.ranks import ACE, BIG, SMALL
from engine.classic.rules import SEATS

_ROWS_PER_SEAT: Final = 8
_NO_HIGHER: Final = 4
THREAT_ROWS: Final = SEATS * _ROWS_PER_SEAT
"""Each seat has a row, by rank, for the chance of holding one to four cards; then for that of no such higher set."""

_CHOOSE: Final = np.array([[comb(total, drawn) for drawn in range(21)] for total in range(41)], np.float64)


@compiled
def weigh_seat(table: Ints, seat: int, known: int, pool: int, threats: FloatRows) -> None:
    """For a seat that holds the `known` cards and draws the rest from `pool`."""
    row, total, drawn = seat * _ROWS_PER_SEAT, size(pool), table[COUNT + seat] - size(known)
    each_draw = 1 / _CHOOSE[total, drawn]
    for rank in range(BIG, -1, -1):
        copies, chance = count(pool, rank), 0.0
        for width in range(4, 0, -1):
            hits = width - count(known, rank)
            if hits <= 0:
                chance = 1.0
            elif hits <= min(copies, drawn):
                chance += _CHOOSE[copies, hits] * _CHOOSE[total - copies, drawn - hits] * each_draw
            held, none = row + width - 1, row + _NO_HIGHER + width - 1
            threats[held, rank] = chance
            threats[none, rank] = 1 if rank == BIG else threats[none, rank + 1] * (1 - threats[held, rank + 1])


@compiled
def threats_to(table: Ints, seat: int) -> FloatRows:
    """It reads the other two hands only as their sum, which the seat knows."""
    threats = np.empty((THREAT_ROWS, RANKS), np.float32)
    after, before = (seat + 1) % SEATS, (seat + 2) % SEATS
    pool = table[HAND + after] + table[HAND + before] - table[KNOWN + after] - table[KNOWN + before]
    weigh_seat(table, after, table[KNOWN + after], pool, threats)
    weigh_seat(table, before, table[KNOWN + before], pool, threats)
    return threats


@compiled
def unanswered(table: Ints, threats: FloatRows, seat: int, code: int) -> float:
    """The chance that `seat` has nothing higher of the same shape."""
    kind, length, low = parts_of(code)
    if code == PASS or kind == ROCKET or CARDS_PER_RANK[kind] * length > table[COUNT + seat]:
        return 1.0
    row = seat * _ROWS_PER_SEAT + WIDTH[kind] - 1
    if length == 1:
        return float(threats[row + _NO_HIGHER, low])
    none = 1.0
    for start in range(low + 1, ACE - length + 2):
        held = 1.0
        for rank in range(start, start + length):
            held *= threats[row, rank]
        none *= 1 - held
    return none


@compiled
def bombless(table: Ints, threats: FloatRows, seat: int) -> float:
    """The chance that `seat` has neither a bomb nor the rocket."""
    row = seat * _ROWS_PER_SEAT
    rocket = threats[row, SMALL] * threats[row, BIG] if table[COUNT + seat] > 1 else 0.0
    return float((1 - rocket) * (1 - threats[row + 3, 0]) * threats[row + _NO_HIGHER + 3, 0])


@compiled
def stands(table: Ints, threats: FloatRows, seat: int, code: int) -> float:
    """The chance that no opponent of `seat` has anything higher of the same shape."""
    chance = 1.0
    for other in range(SEATS):
        if are_opponents(seat, other):
            chance *= unanswered(table, threats, other, code)
    return chance
