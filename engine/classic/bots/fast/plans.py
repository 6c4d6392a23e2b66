"""Splitting a hand into chains and sets, and choosing the few legal moves that the network will score.

This is a faster and simpler form of `engine.classic.planning`, with fixed prices.
"""

from typing import Final

import numpy as np

from engine.classic.bots.fast.moves import (
    BOMB,
    CARDS,
    CODE,
    CODE_BITS,
    PASS,
    SHORTEST,
    SINGLE_CHAIN,
    WIDTH,
    code_of,
    is_bomb,
    legal_moves,
    parts_of,
    starts,
    starts_with_gaps,
)
from engine.classic.bots.fast.packed import (
    BOTH_JOKERS,
    UP_TO_ACE,
    UP_TO_TWO,
    WILD,
    WILD_CARD,
    FloatRows,
    IntRows,
    Ints,
    at_least,
    compiled,
    count,
    filled,
    lowest,
    size,
    span,
)
from engine.classic.bots.fast.table import HAND, ROCKET_KICKERS, TO_BEAT, TURN, WILD_RANK
from engine.classic.swap import SIZE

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
_SPARE_WILD_CARD: Final = -60
_MOST_BRANCHES: Final = 160

MOST_CANDIDATES: Final = 18
_MOST_PER_BODY: Final = 4
_NEVER: Final = 1 << 30


@compiled
def price(code: int) -> int:
    """What a play costs in a plan. Its kickers cost nothing."""
    kind, length, low = parts_of(code)
    if code == PASS:
        return 0
    if kind >= BOMB:
        return int(_PRICE[3, 0])
    return int(_PRICE[min(WIDTH[kind], 3) - 1, low]) if length == 1 else 70 - 3 * low


@compiled
def without_kickers(sets: int) -> int:
    """What is left when each trio has taken the lowest single or pair as its kicker."""
    loose = (at_least(sets, 1) - at_least(sets, 3)) & UP_TO_ACE
    trios = at_least(sets, 3) - at_least(sets, 4)
    for _ in range(size(trios)):
        sets &= ~(15 * (loose & -loose))
        loose &= loose - 1
    return sets


@compiled
def with_soft_bombs(sets: int) -> int:
    """The sets when the wild cards have made all the bombs that they can: of low trios first, then of smaller sets."""
    for gaps in range(1, min(count(sets, WILD), 3) + 1):
        ranks = (at_least(sets, 4 - gaps) - at_least(sets, 5 - gaps)) & UP_TO_TWO
        while ranks and count(sets, WILD) >= gaps:
            sets += gaps * ((ranks & -ranks) - WILD_CARD)
            ranks &= ranks - 1
    return sets


@compiled
def _without_chains(sets: int) -> tuple[int, int]:
    """(cost, plays)"""
    sets = without_kickers(with_soft_bombs(sets))
    trios = (at_least(sets, 3) - at_least(sets, 4)) & UP_TO_ACE
    joined, rocket = size(trios & trios >> 4), int(sets & BOTH_JOKERS == BOTH_JOKERS)
    ranks = at_least(sets, 1)
    cost, plays = -_AEROPLANE_BONUS * joined - _ROCKET_BONUS * rocket, size(ranks) - joined - rocket
    if count(sets, WILD):  # they join any single or pair, and are otherwise a play of their own
        cost += _SPARE_WILD_CARD * count(sets, WILD)
        plays += not (ranks - at_least(sets, 3)) & UP_TO_TWO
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
    if not (count(hand, WILD) or starts(hand, 1, 5) or starts(hand, 2, 3)):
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
        gaps, unsplit = min(count(sets, WILD), 1), -1 << 4 * (chains & 15)  # low to high, so that no split comes twice
        for width in range(1, 3):
            kind = SINGLE_CHAIN + width - 1
            length, used_up = SHORTEST[kind], at_least(sets, 1) - at_least(sets, width + 1)
            lows = starts_with_gaps(sets, width, length, gaps) & unsplit
            while lows and depth < _MOST_BRANCHES:
                code, body = code_of(kind, length, lowest(lows)), span(lowest(lows), length)
                cards = filled(sets, width * body)
                # A chain is worth trying only if it uses up some rank, or three if it takes a wild card.
                if size(body & used_up) > 2 * count(cards, WILD):
                    stack[depth, 0], stack[depth, 1] = sets - cards, chains << CODE_BITS | code
                    stack[depth, 2], stack[depth, 3] = spent + price(code), taken + 1
                    depth += 1
                lows &= lows - 1
                if not lows:
                    length += 1
                    lows = starts_with_gaps(sets, width, length, gaps) & unsplit
    return best, fewest, best_chains, with_soft_bombs(best_sets)


@compiled
def plan_costs(hands: IntRows) -> FloatRows:
    found = np.empty(hands.shape, np.float32)
    for index, seat in np.ndindex(hands.shape):
        found[index, seat] = plan(int(hands[index, seat]))[0]
    return found


@compiled
def plausible_swap(hand: int) -> int:
    """A plausible swap: three times, give away the card that the hand needs least."""
    kept = hand
    for _ in range(SIZE):
        ranks, best, least = at_least(kept, 1), 0, 0
        while ranks:
            card = ranks & -ranks
            cost = plan(kept - card)[0]
            if not best or cost < least:
                best, least = card, cost
            ranks -= card
        kept -= best
    return hand - kept


@compiled
def candidates(table: Ints, moves: IntRows) -> int:
    """Fill `moves` with the moves that harm the hand least, best first if there are many. Return their number."""
    hand = table[HAND + table[TURN]]
    legal = legal_moves(hand, table[TO_BEAT], table[ROCKET_KICKERS] != 0, table[WILD_RANK], moves)
    has_bomb = at_least(with_soft_bombs(hand), 4) != 0 or count(hand, WILD) == 4 or hand & BOTH_JOKERS == BOTH_JOKERS
    for index in range(legal):
        # Go out at once, unless the cards include a bomb: playing it separately may score more.
        if moves[index, CARDS] == hand and (is_bomb(moves[index, CODE]) or not has_bomb):
            moves[0, CARDS], moves[0, CODE] = hand, moves[index, CODE]
            return 1
    if legal <= _MOST_PER_BODY:
        return legal
    costs = np.empty(legal, np.int64)
    for index in range(legal):
        cards, code = moves[index, CARDS], moves[index, CODE]
        costs[index] = -_NEVER if code == PASS or cards == hand else plan(hand - cards)[0] + price(code)
    kept = 0
    while kept < min(legal, MOST_CANDIDATES):
        best = kept
        for index in range(kept, legal):
            best = index if costs[index] < costs[best] else best
        cards, code = moves[best, CARDS], moves[best, CODE]
        moves[best, CARDS], moves[best, CODE], costs[best] = moves[kept, CARDS], moves[kept, CODE], costs[kept]
        alike = 0
        for index in range(kept):
            alike += moves[index, CODE] == code
        if alike < _MOST_PER_BODY:
            moves[kept, CARDS], moves[kept, CODE] = cards, code
            kept += 1
        else:
            legal -= 1
            moves[kept, CARDS], moves[kept, CODE], costs[kept] = moves[legal, CARDS], moves[legal, CODE], costs[legal]
    return kept
