"""The play of one hand as a row of integers. Seats count from the landlord."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from engine.classic.bots.fast.moves import PASS, TRIO, is_bomb, parts_of
from engine.classic.bots.fast.packed import Ints, compiled, less, size
from engine.classic.rules import SEATS

LANDLORD: Final = 0

# These fields have an entry for each seat.
HAND: Final = 0
COUNT: Final = 3
KNOWN: Final = 6  # cards that the seat is known to hold
PLAYED: Final = 9
PLAYS: Final = 12  # how many, without passes
LAST: Final = 15  # the code of its latest move
LEAD: Final = 18  # the code of its latest lead
DECLINED: Final = 21  # for singles, pairs and trios: the code of the lowest opposing play that it passed on
# These fields have one entry. OWNER is the seat that made the play TO_BEAT, and FIELDS is the row's length.
TURN, TO_BEAT, OWNER, BOMBS, BID, SPEED, ROCKET_KICKERS, FIELDS = range(30, 38)


def new_table(hands: Sequence[int], kitty: int, *, bid: int, speed: bool, rocket_kickers: bool) -> Ints:
    """The landlord's hand includes the kitty."""
    table = np.zeros(FIELDS, np.int64)
    table[HAND : HAND + SEATS] = hands
    table[COUNT : COUNT + SEATS] = [size(hand) for hand in hands]
    table[KNOWN + LANDLORD], table[BID], table[SPEED], table[ROCKET_KICKERS] = kitty, bid, speed, rocket_kickers
    return table


@compiled
def are_opponents(seat: int, other: int) -> bool:
    return (seat == LANDLORD) != (other == LANDLORD)


@compiled
def make_move(table: Ints, cards: int, code: int) -> None:
    seat, to_beat = table[TURN], table[TO_BEAT]
    table[TURN] = (seat + 1) % SEATS
    table[LAST + seat] = code
    if code == PASS:
        kind, _, _ = parts_of(to_beat)
        if kind <= TRIO and are_opponents(seat, table[OWNER]):
            field = DECLINED + SEATS * (kind - 1) + seat
            table[field] = min(table[field], to_beat) if table[field] else to_beat
        if table[TURN] == table[OWNER]:
            table[TO_BEAT] = PASS
        return
    if to_beat == PASS:
        table[LEAD + seat] = code
    table[HAND + seat] -= cards
    table[COUNT + seat] -= size(cards)
    table[KNOWN + seat] = less(table[KNOWN + seat], cards)
    table[PLAYED + seat] += cards
    table[PLAYS + seat] += 1
    table[TO_BEAT], table[OWNER] = code, seat
    table[BOMBS] += is_bomb(code)


@compiled
def is_over(table: Ints) -> bool:
    """If so, the `OWNER` of the last play went out."""
    return bool(table[COUNT + table[OWNER]] == 0)


@compiled
def may_spring(table: Ints, seat: int) -> bool:
    """Whether it would be a spring if this seat's side won with no further play by the other."""
    return bool(table[PLAYS + 1] + table[PLAYS + 2] == 0 if seat == LANDLORD else table[PLAYS + LANDLORD] <= 1)
