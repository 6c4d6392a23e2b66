"""The inputs of the two networks that guess the unseen cards. A change here needs new weights for those two.

A seat's plays are clues to the rest of its hand: it rarely leads a 9 while it has a loose 4, or splits a chain.
"""

from typing import Final

import numpy as np

from engine.classic.bots.fast.features import POSITION_FEATURES
from engine.classic.bots.fast.moves import CODE_BITS, WIDTH, parts_of, starts
from engine.classic.bots.fast.packed import (
    RANKS,
    UP_TO_ACE,
    WILD,
    FloatRows,
    Floats,
    IntRows,
    Ints,
    at_least,
    compiled,
    count,
    size,
)
from engine.classic.bots.fast.plans import plan
from engine.classic.bots.fast.table import DECLINED, HAND, LET_GO, PLAYED, SHED, SHED_WAYS, TURN
from engine.classic.rules import SEATS

CLUE_FEATURES: Final = POSITION_FEATURES + 2 * SHED_WAYS * RANKS
_HAND_FEATURES: Final = 4 * RANKS + 20
LAYOUT_FEATURES: Final = 2 * _HAND_FEATURES


@compiled
def _ranks(cards: int, out: Floats, at: int) -> int:
    for rank in range(RANKS):
        out[at + rank] = count(cards, rank) > 0
    return at + RANKS


@compiled
def describe_clues(tables: IntRows, positions: FloatRows) -> FloatRows:
    """Each position's features, and then the singles and pairs that the other two seats have shed."""
    rows = np.empty((len(tables), CLUE_FEATURES), np.float32)
    for index in range(len(tables)):
        table, out, at = tables[index], rows[index], POSITION_FEATURES
        for feature in range(POSITION_FEATURES):
            out[feature] = positions[index, feature]
        for step in range(1, SEATS):
            for way in range(SHED_WAYS):
                at = _ranks(table[SHED + SEATS * way + (table[TURN] + step) % SEATS], out, at)
    return rows


@compiled
def _below_highest(cards: int) -> int:
    """The bits of every rank below the highest of `cards`."""
    bits = 0
    for rank in range(RANKS):
        if count(cards, rank):
            bits = (1 << 4 * rank) - 1
    return bits


@compiled
def _answers(hand: int, code: int) -> int:
    """The mask of the ranks at which the hand could have beaten a play, if there was one."""
    kind, length, low = parts_of(code)
    return starts(hand, WIDTH[kind], length) & -1 << 4 * (low + 1) if code else 0


@compiled
def _guessed_hand(table: Ints, seat: int, out: Floats, at: int) -> int:
    """How the hand splits, what the seat's plays cost it, and the better plays that it would have had."""
    hand = table[HAND + seat]
    cost, fewest, _, sets = plan(hand)
    first_cost, first_fewest, _, _ = plan(hand + table[PLAYED + seat])
    for width in range(1, 4):
        loose = at_least(sets, width) - at_least(sets, width + 1)
        declined = table[DECLINED + SEATS * (width - 1) + seat]
        at = _ranks(loose, out, at)
        out[at], out[at + 1] = size(_answers(width * loose, declined) & UP_TO_ACE), _answers(hand, declined) != 0
        out[at + 2] = size(loose) / 3
        at += 3
        if width < 3:
            out[at] = size(loose & _below_highest(table[SHED + SEATS * (width - 1) + seat]))
            at += 1
    at = _ranks(at_least(hand, 1) & ~at_least(sets, 1), out, at)  # used up by chains
    out[at], out[at + 1], out[at + 2], out[at + 3] = cost / 300, fewest / 4, first_cost / 300, first_fewest / 4
    out[at + 4], out[at + 5] = (cost - first_cost) / 200, (fewest - first_fewest) / 2
    out[at + 6], out[at + 7], out[at + 8] = size(at_least(sets, 4)), count(hand, WILD), 0
    let_go = table[LET_GO + seat]
    while let_go:
        out[at + 8] += _answers(hand, let_go & (1 << CODE_BITS) - 1) != 0
        let_go >>= CODE_BITS
    return at + 9


@compiled
def describe_layouts(guesses: IntRows) -> FloatRows:
    """The two guessed hands at each table."""
    rows = np.empty((len(guesses), LAYOUT_FEATURES), np.float32)
    for index in range(len(guesses)):
        at = 0
        for step in range(1, SEATS):
            at = _guessed_hand(guesses[index], (guesses[index, TURN] + step) % SEATS, rows[index], at)
    return rows
