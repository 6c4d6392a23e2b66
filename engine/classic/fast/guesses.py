"""Guessing how the unseen cards lie.

A network gives a *leaning* for each rank, other seat and number of cards: how much likelier than by chance, as a
logarithm, that seat is to hold so many. A layout's odds are the product over its ranks.
"""

from math import comb
from typing import Final

import numpy as np

from engine.classic.fast.compiling import FloatRows, Floats, IntRows, Ints, compiled
from engine.classic.fast.packed import RANKS, count
from engine.classic.fast.table import COUNT, FIELDS, HAND, KNOWN, TURN
from engine.classic.rules import SEATS

_COUNTS: Final = 5  # none to four
_CHOOSE: Final = np.array([[comb(total, drawn) for drawn in range(_COUNTS)] for total in range(_COUNTS)])
LEANINGS: Final = RANKS * 2 * _COUNTS


@compiled
def leaning_slots(unseen: int, rank: int, held: int) -> tuple[int, int]:
    """Where the leanings are for the next seat holding so many of a rank, and for the other seat holding the rest."""
    first = rank * 2 * _COUNTS
    return first + held, first + _COUNTS + count(unseen, rank) - held


@compiled
def weigh_layouts(table: Ints, leanings: Floats) -> tuple[FloatRows, FloatRows]:
    """The odds that the next seat holds so many cards: of each rank, and of all ranks below each."""
    after, before = (table[TURN] + 1) % SEATS, (table[TURN] + 2) % SEATS
    unseen, cards = table[HAND + after] + table[HAND + before], table[COUNT + after]
    odds, below = np.zeros((RANKS, _COUNTS), np.float32), np.zeros((RANKS + 1, cards + 1), np.float32)
    below[0, 0] = 1
    for rank in range(RANKS):
        known = count(table[KNOWN + after], rank)
        free = count(unseen, rank) - known - count(table[KNOWN + before], rank)
        for drawn in range(free + 1):
            own, other = leaning_slots(unseen, rank, known + drawn)
            odds[rank, known + drawn] = _CHOOSE[free, drawn] * np.exp(leanings[own] + leanings[other])
        odds[rank] /= odds[rank].sum()  # or the products could overflow
        for total in range(cards + 1):
            for held in range(min(total + 1, _COUNTS)):
                below[rank + 1, total] += odds[rank, held] * below[rank, total - held]
    return odds, below


@compiled
def guessed(table: Ints, leanings: Floats, luck: FloatRows) -> IntRows:
    """A copy of the table for each row of `luck`, which has a number from 0 to 1 for each rank."""
    after, before = (table[TURN] + 1) % SEATS, (table[TURN] + 2) % SEATS
    odds, below = weigh_layouts(table, leanings)
    guesses = np.empty((len(luck), FIELDS), np.int64)
    for index in range(len(luck)):
        hand, left = 0, table[COUNT + after]
        for rank in range(RANKS - 1, -1, -1):
            chosen, rest = 0, luck[index, rank] * below[rank + 1, left]
            for held in range(min(left + 1, _COUNTS)):
                share = odds[rank, held] * below[rank, left - held]
                chosen = held if share > 0 and rest >= 0 else chosen
                rest -= share
            hand, left = hand + (chosen << 4 * rank), left - chosen
        for field in range(FIELDS):
            guesses[index, field] = table[field]
        guesses[index, HAND + after] = hand
        guesses[index, HAND + before] = table[HAND + after] + table[HAND + before] - hand
    return guesses
