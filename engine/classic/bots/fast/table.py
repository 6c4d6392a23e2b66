"""The play of one hand as a row of integers. Seats count from the landlord."""

from typing import Final

import numpy as np

from engine.classic.bots.fast.moves import (
    BOMB,
    CODE_BITS,
    KICKER_WIDTH,
    PAIR,
    PASS,
    SOFT,
    TRIO,
    WIDTH,
    is_bomb,
    parts_of,
)
from engine.classic.bots.fast.packed import WILD, IntRows, Ints, at_least, compiled, less, moved, size, span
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
RAISED: Final = 30  # 1 if it doubled or raised, -1 if it is a landlord who declined to, and otherwise 0
LET_GO: Final = 33  # the codes of the last few opposing plays of other shapes that it passed on, but no bombs
SHED: Final = 36  # masks: singles, then pairs, that it led or gave as kickers; then those with which it answered
SHED_WAYS: Final = 4
# These fields have one entry. OWNER is the seat that made the play TO_BEAT, and FIELDS is the row's length.
TURN, TO_BEAT, OWNER, DOUBLINGS, BID, SPEED, ROCKET_KICKERS, WILD_RANK, OPEN, FIELDS = range(48, 58)

_OLDER_CODES: Final = (1 << 4 * CODE_BITS) - 1


@compiled
def new_tables(hands: IntRows, kitties: Ints, wild_ranks: Ints, speed: bool, rocket_kickers: bool) -> IntRows:
    """Tables before the first lead. The first of each row of `hands` is the landlord's, without the kitty."""
    tables = np.zeros((len(hands), FIELDS), np.int64)
    for index in range(len(hands)):
        table, wild_rank = tables[index], wild_ranks[index]
        table[KNOWN + LANDLORD] = moved(kitties[index], wild_rank, WILD)
        for seat in range(SEATS):
            table[HAND + seat] = moved(hands[index, seat], wild_rank, WILD) + table[KNOWN + seat]
            table[COUNT + seat] = size(table[HAND + seat])
        table[SPEED], table[ROCKET_KICKERS], table[WILD_RANK] = speed, rocket_kickers, wild_rank
    return tables


def opened(tables: IntRows) -> IntRows:
    """A copy of the tables, in which the landlord shows its hand."""
    shown = tables.copy()
    shown[:, OPEN], shown[:, KNOWN + LANDLORD] = 1, tables[:, HAND + LANDLORD]
    return shown


@compiled
def are_opponents(seat: int, other: int) -> bool:
    return (seat == LANDLORD) != (other == LANDLORD)


@compiled
def _note_pass(table: Ints, seat: int, to_beat: int) -> None:
    kind, _, _ = parts_of(to_beat)
    if kind <= TRIO:
        field = DECLINED + SEATS * (kind - 1) + seat
        table[field] = min(table[field], to_beat) if table[field] else to_beat
    elif kind < BOMB:
        table[LET_GO + seat] = (table[LET_GO + seat] & _OLDER_CODES) << CODE_BITS | to_beat


@compiled
def _note_shed(table: Ints, seat: int, cards: int, code: int) -> None:
    kind, length, low = parts_of(code)
    if kind <= PAIR:
        table[SHED + SEATS * (kind - 1 + 2 * (table[TO_BEAT] != PASS)) + seat] |= span(low, 1)
    elif KICKER_WIDTH[kind]:
        kickers = less(cards, WIDTH[kind] * span(low, length))
        table[SHED + SEATS * (KICKER_WIDTH[kind] - 1) + seat] |= at_least(kickers, 1)


@compiled
def make_move(table: Ints, cards: int, code: int) -> None:
    seat, to_beat = table[TURN], table[TO_BEAT]
    table[TURN] = (seat + 1) % SEATS
    table[LAST + seat] = code
    if code == PASS:
        if are_opponents(seat, table[OWNER]):
            _note_pass(table, seat, to_beat)
        if table[TURN] == table[OWNER]:
            table[TO_BEAT] = PASS
        return
    if to_beat == PASS:
        table[LEAD + seat] = code
    _note_shed(table, seat, cards, code)
    table[HAND + seat] -= cards
    table[COUNT + seat] -= size(cards)
    table[KNOWN + seat] = less(table[KNOWN + seat], cards)
    table[PLAYED + seat] += cards
    table[PLAYS + seat] += 1
    table[TO_BEAT], table[OWNER] = code, seat
    if is_bomb(code):
        kind, grade, _ = parts_of(code)
        table[DOUBLINGS] += 1 if table[WILD_RANK] == WILD or (kind == BOMB and grade == SOFT) else 2


@compiled
def is_over(table: Ints) -> bool:
    """If so, the `OWNER` of the last play went out."""
    return bool(table[COUNT + table[OWNER]] == 0)


@compiled
def may_spring(table: Ints, seat: int) -> bool:
    """Whether it would be a spring if this seat's side won with no further play by the other."""
    return bool(table[PLAYS + 1] + table[PLAYS + 2] == 0 if seat == LANDLORD else table[PLAYS + LANDLORD] <= 1)
