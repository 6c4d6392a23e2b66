"""Hands as they are before the play: what the network is told of one, and which cards it can spare in a swap."""

import numpy as np

from engine.classic.fast.compiling import FloatRows, Ints, compiled
from engine.classic.fast.features import HAND_FEATURES, describe_hand
from engine.classic.fast.packed import at_least, size
from engine.classic.fast.plans import plan
from engine.classic.fast.table import COUNT, FIELDS, HAND, LANDLORD
from engine.classic.fast.threats import threats_to
from engine.classic.swap import SIZE


@compiled
def describe_dealt(hands: Ints, pack: int) -> FloatRows:
    """Each hand as if it were the landlord's, without the kitty."""
    rows = np.zeros((len(hands), HAND_FEATURES), np.float32)
    table = np.zeros(FIELDS, np.int64)
    for index in range(len(hands)):
        hand = hands[index]
        table[HAND + 1], table[COUNT + 1], table[COUNT + 2] = pack - hand, size(hand), size(hand)
        describe_hand(table, threats_to(table, LANDLORD), LANDLORD, hand, rows[index], 0)
    return rows


@compiled
def cast_off(hand: int) -> int:
    """A plausible swap: card by card, the one that the hand misses least."""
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
