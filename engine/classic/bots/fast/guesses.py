"""The unseen cards: how likely they are to beat a play, and guesses at who holds them.

The *threats* assume that the unseen cards are dealt at random. The guesses use a network, which gives a *logit* for
each rank, other seat and number of cards: the log of how much more likely than random it is that the seat holds
that many. A layout's odds are the product over its ranks.
"""

from math import comb
from typing import Final

import numpy as np

from engine.classic.bots.fast.moves import BOMB, CARDS_PER_RANK, HARD, PASS, PURE, ROCKET, WIDTH, parts_of
from engine.classic.bots.fast.packed import RANKS, WILD, FloatRows, Floats, IntRows, Ints, compiled, count, moved, size
from engine.classic.bots.fast.table import COUNT, FIELDS, HAND, KNOWN, TURN, WILD_RANK, are_opponents
from engine.classic.ranks import ACE, BIG, SMALL
from engine.classic.rules import SEATS

# A seat's rows of threats, by rank: the chance of holding at least 1, 2, 3 or 4 cards, then of no higher such set.
_ROWS_PER_SEAT: Final = 8
_NO_HIGHER: Final = 4
THREAT_ROWS: Final = SEATS * _ROWS_PER_SEAT

_CHOOSE: Final = np.array([[comb(total, drawn) for drawn in range(21)] for total in range(41)], np.float64)

_COUNTS: Final = 5  # none to four
_CHOOSE_COPIES: Final = np.array([[comb(total, drawn) for drawn in range(_COUNTS)] for total in range(_COUNTS)])
GUESSED_RANKS: Final = WILD + 1
GUESS_LOGITS: Final = GUESSED_RANKS * 2 * _COUNTS


@compiled
def weigh_seat(table: Ints, seat: int, known: int, pool: int, threats: FloatRows) -> None:
    """Fill in the threats of a seat that holds the `known` cards, and draws the rest from `pool`.

    A wild card counts only as its own rank here, because any other use of it has a price.
    """
    known, pool = moved(known, WILD, table[WILD_RANK]), moved(pool, WILD, table[WILD_RANK])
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
    """This uses only the sum of the other two hands, which the seat knows."""
    threats = np.empty((THREAT_ROWS, RANKS), np.float32)
    after, before = (seat + 1) % SEATS, (seat + 2) % SEATS
    pool = table[HAND + after] + table[HAND + before] - table[KNOWN + after] - table[KNOWN + before]
    weigh_seat(table, after, table[KNOWN + after], pool, threats)
    weigh_seat(table, before, table[KNOWN + before], pool, threats)
    return threats


@compiled
def _none_of(threats: FloatRows, seat: int, width: int) -> float:
    """The chance that `seat` has no rank with `width` cards."""
    row = seat * _ROWS_PER_SEAT + width - 1
    return float((1 - threats[row, 0]) * threats[row + _NO_HIGHER, 0])


@compiled
def no_answer_chance(table: Ints, threats: FloatRows, seat: int, code: int) -> float:
    """The chance that `seat` has nothing higher of the same shape."""
    kind, length, low = parts_of(code)
    if kind == BOMB and length != HARD:
        return 1.0 if length == PURE else _none_of(threats, seat, 4)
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
def no_bomb_chance(table: Ints, threats: FloatRows, seat: int) -> float:
    """The chance that `seat` has neither a bomb nor the rocket."""
    row = seat * _ROWS_PER_SEAT
    rocket = threats[row, SMALL] * threats[row, BIG] if table[COUNT + seat] > 1 else 0.0
    return float((1 - rocket) * _none_of(threats, seat, 4))


@compiled
def soft_bomb_chance(table: Ints, threats: FloatRows, seat: int) -> float:
    if table[WILD_RANK] == WILD or table[COUNT + seat] < 4:
        return 0.0
    none = 1.0
    for wilds in range(1, 4):
        none *= 1 - threats[seat * _ROWS_PER_SEAT + wilds - 1, table[WILD_RANK]] * (
            1 - _none_of(threats, seat, 4 - wilds)
        )
    return 1 - none


@compiled
def stands(table: Ints, threats: FloatRows, seat: int, code: int) -> float:
    """The chance that no opponent of `seat` has anything higher of the same shape."""
    chance = 1.0
    for other in range(SEATS):
        if are_opponents(seat, other):
            chance *= no_answer_chance(table, threats, other, code)
    return chance


@compiled
def logit_indexes(unseen: int, rank: int, held: int) -> tuple[int, int]:
    """The indexes of two logits: the next seat holds `held` cards of the rank, and the other seat holds the rest."""
    first = rank * 2 * _COUNTS
    return first + held, first + _COUNTS + count(unseen, rank) - held


@compiled
def weigh_layouts(table: Ints, logits: Floats) -> tuple[FloatRows, FloatRows]:
    """The odds of each number of cards in the next seat's hand: for each rank, and for all the ranks below it."""
    after, before = (table[TURN] + 1) % SEATS, (table[TURN] + 2) % SEATS
    unseen, cards = table[HAND + after] + table[HAND + before], table[COUNT + after]
    odds, below = np.zeros((GUESSED_RANKS, _COUNTS), np.float32), np.zeros((GUESSED_RANKS + 1, cards + 1), np.float32)
    below[0, 0] = 1
    for rank in range(GUESSED_RANKS):
        known = count(table[KNOWN + after], rank)
        free = count(unseen, rank) - known - count(table[KNOWN + before], rank)
        for drawn in range(free + 1):
            own, other = logit_indexes(unseen, rank, known + drawn)
            odds[rank, known + drawn] = _CHOOSE_COPIES[free, drawn] * np.exp(logits[own] + logits[other])
        odds[rank] /= odds[rank].sum()  # or the products could overflow
        for total in range(cards + 1):
            for held in range(min(total + 1, _COUNTS)):
                below[rank + 1, total] += odds[rank, held] * below[rank, total - held]
    return odds, below


@compiled
def _drawn_hand(odds: FloatRows, below: FloatRows, cards: int, luck: Floats) -> int:
    hand = 0
    for rank in range(GUESSED_RANKS - 1, -1, -1):
        chosen, rest = 0, luck[rank] * below[rank + 1, cards]
        for held in range(min(cards + 1, _COUNTS)):
            share = odds[rank, held] * below[rank, cards - held]
            chosen = held if share > 0 and rest >= 0 else chosen
            rest -= share
        hand, cards = hand + (chosen << 4 * rank), cards - chosen
    return hand


@compiled
def guessed(tables: IntRows, logits: FloatRows, luck: FloatRows) -> IntRows:
    """Copies of each table in turn, with guessed hands. A row of `luck` makes one, from a random number a rank."""
    guesses, each = np.empty((len(luck), FIELDS), np.int64), len(luck) // len(tables)
    for number in range(len(tables)):
        table = tables[number]
        after, before = (table[TURN] + 1) % SEATS, (table[TURN] + 2) % SEATS
        odds, below = weigh_layouts(table, logits[number])
        for index in range(number * each, (number + 1) * each):
            for field in range(FIELDS):
                guesses[index, field] = table[field]
            hand = _drawn_hand(odds, below, table[COUNT + after], luck[index])
            guesses[index, HAND + after] = hand
            guesses[index, HAND + before] = table[HAND + after] + table[HAND + before] - hand
    return guesses
