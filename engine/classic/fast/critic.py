"""What the critic is told: all three hands. It takes the luck out of training, and at a table sees only guesses."""

from typing import Final

import numpy as np

from engine.classic.fast.compiling import FloatRows, IntRows, compiled
from engine.classic.fast.features import HAND_FEATURES, TABLE_FEATURES, describe_hand, describe_table
from engine.classic.fast.packed import RANKS
from engine.classic.fast.table import HAND, TO_BEAT, TURN
from engine.classic.fast.threats import THREAT_ROWS, unanswered, weigh_seat
from engine.classic.rules import SEATS

CRITIC_FEATURES: Final = TABLE_FEATURES + SEATS * (HAND_FEATURES + 1)


@compiled
def describe_openly(tables: IntRows) -> FloatRows:
    rows = np.zeros((len(tables), CRITIC_FEATURES), np.float32)
    threats = np.empty((THREAT_ROWS, RANKS), np.float32)
    for index in range(len(tables)):
        table, out = tables[index], rows[index]
        describe_table(table, out)
        for seat in range(SEATS):
            weigh_seat(table, seat, table[HAND + seat], 0, threats)
        for step in range(SEATS):
            seat, at = (table[TURN] + step) % SEATS, TABLE_FEATURES + step * (HAND_FEATURES + 1)
            describe_hand(table, threats, seat, table[HAND + seat], out, at)
            out[at + HAND_FEATURES] = unanswered(table, threats, seat, table[TO_BEAT])
    return rows
