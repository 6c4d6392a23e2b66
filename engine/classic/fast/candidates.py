"""The few legal moves that are worth the network's time."""

from typing import Final

import numpy as np

from engine.classic.fast.compiling import IntRows, Ints, compiled
from engine.classic.fast.moves import CARDS, CODE, PASS, is_bomb, legal_moves
from engine.classic.fast.packed import BOTH_JOKERS, at_least
from engine.classic.fast.plans import plan, price
from engine.classic.fast.table import HAND, ROCKET_KICKERS, TO_BEAT, TURN

MOST_CANDIDATES: Final = 18
_MOST_PER_BODY: Final = 4
_NEVER: Final = 1 << 30


@compiled
def candidates(table: Ints, moves: IntRows) -> int:
    """Fills `moves` with those that spoil the hand least, the likeliest first if many. Returns how many."""
    hand = table[HAND + table[TURN]]
    legal = legal_moves(hand, table[TO_BEAT], table[ROCKET_KICKERS] != 0, moves)
    has_bomb = at_least(hand, 4) != 0 or hand & BOTH_JOKERS == BOTH_JOKERS
    for index in range(legal):
        # With a bomb inside the last play, there may be a better-paid way out.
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
