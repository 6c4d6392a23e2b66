"""Splitting a hand into chains and sets. It is `classic.planning` with fixed prices, cut down for speed."""

from typing import Final

import numpy as np

from engine.classic.fast.compiling import compiled
from engine.classic.fast.moves import BOMB, PASS, SHORTEST, SINGLE_CHAIN, WIDTH, code_of, parts_of, starts
from engine.classic.fast.packed import BOTH_JOKERS, UP_TO_ACE, at_least, count, lowest, size, span

CODE_BITS: Final = 12

# What a set of one to four cards costs, by rank, in hundredths of a lead. High sets win leads back.
_PRICE: Final = np.array(
    [
        [100, 99, 98, 97, 95, 93, 90, 86, 80, 72, 60, 42, 5, -25, -50],
        [100, 98, 96, 93, 89, 84, 78, 70, 60, 45, 25, 0, -50, 0, 0],
        [80, 76, 72, 68, 63, 58, 52, 45, 36, 25, 10, -10, -80, 0, 0],
        [-130] * 15,
    ]
)
_ROCKET_BONUS: Final = 75
_AEROPLANE_BONUS: Final = 60
_MOST_BRANCHES: Final = 160


@compiled
def price(code: int) -> int:
    """What a play costs in a plan. Its kickers ride free."""
    kind, length, low = parts_of(code)
    if code == PASS:
        return 0
    if kind >= BOMB:
        return int(_PRICE[3, 0])
    return int(_PRICE[min(WIDTH[kind], 3) - 1, low]) if length == 1 else 70 - 3 * low


@compiled
def uncarried(sets: int) -> int:
    """What is left when each trio has taken the lowest single or pair as its kicker."""
    loose = (at_least(sets, 1) - at_least(sets, 3)) & UP_TO_ACE
    trios = at_least(sets, 3) - at_least(sets, 4)
    for _ in range(size(trios)):
        sets &= ~(15 * (loose & -loose))
        loose &= loose - 1
    return sets


@compiled
def _without_chains(sets: int) -> tuple[int, int]:
    """(cost, plays)"""
    sets = uncarried(sets)
    trios = (at_least(sets, 3) - at_least(sets, 4)) & UP_TO_ACE
    joined, rocket = size(trios & trios >> 4), int(sets & BOTH_JOKERS == BOTH_JOKERS)
    ranks = at_least(sets, 1)
    cost, plays = -_AEROPLANE_BONUS * joined - _ROCKET_BONUS * rocket, size(ranks) - joined - rocket
    while ranks:
        rank = lowest(ranks)
        cost += _PRICE[count(sets, rank) - 1, rank]
        ranks &= ranks - 1
    return cost, plays


@compiled
def plan(hand: int) -> tuple[int, int, int, int]:
    """(cost, the fewest plays of any split, the codes of the cheapest split's chains, the sets that they leave)"""
    best, fewest = _without_chains(hand)
    best_chains, best_sets = 0, hand
    if not (starts(hand, 1, 5) or starts(hand, 2, 3)):
        return best, fewest, best_chains, best_sets
    stack = np.empty((_MOST_BRANCHES, 4), np.int64)
    stack[0, 0], stack[0, 1], stack[0, 2], stack[0, 3] = hand, 0, 0, 0
    depth = 1
    while depth:
        depth -= 1
        sets, chains, spent, taken = stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3]
        cost, plays = _without_chains(sets)
        fewest = min(fewest, taken + plays)
        if spent + cost < best:
            best, best_chains, best_sets = spent + cost, chains, sets
        for width in range(1, 3):
            kind = SINGLE_CHAIN + width - 1
            length = SHORTEST[kind]
            lows = starts(sets, width, length) & -1 << 4 * (chains & 15)  # low to high, so that no split comes twice
            while lows and depth < _MOST_BRANCHES:
                code, body = code_of(kind, length, lowest(lows)), span(lowest(lows), length)
                if body & ~at_least(sets, width + 1):  # a chain that finishes no rank only scatters the hand
                    stack[depth, 0], stack[depth, 1] = sets - width * body, chains << CODE_BITS | code
                    stack[depth, 2], stack[depth, 3] = spent + price(code), taken + 1
                    depth += 1
                lows &= lows - 1
                if not lows:
                    length += 1
                    lows = starts(sets, width, length) & -1 << 4 * (chains & 15)
    return best, fewest, best_chains, best_sets
