"""The networks' input features. A change here needs new weights.

Add a feature at the end of its row: training then starts from the present weights, with zeros for it.

Only the critic's features depend on where the unseen cards are. Each private helper writes into a row of zeros,
starting at index `at`, and returns the index at which the next one starts.
"""

from typing import Final

import numpy as np

from engine.classic.bots.fast.guesses import (
    THREAT_ROWS,
    no_answer_chance,
    no_bomb_chance,
    soft_bomb_chance,
    stands,
    threats_to,
    weigh_seat,
)
from engine.classic.bots.fast.moves import (
    BOMB,
    CARDS,
    CODE,
    CODE_BITS,
    KINDS,
    PAIR,
    PASS,
    PURE,
    SINGLE,
    SOFT,
    TRIO,
    code_of,
    is_bomb,
    parts_of,
)
from engine.classic.bots.fast.packed import (
    BOTH_JOKERS,
    RANKS,
    WILD,
    FloatRows,
    Floats,
    IntRows,
    Ints,
    at_least,
    compiled,
    count,
    lowest,
    size,
)
from engine.classic.bots.fast.plans import plan, price, with_soft_bombs, without_kickers
from engine.classic.bots.fast.table import (
    BID,
    COUNT,
    DECLINED,
    FIELDS,
    HAND,
    KNOWN,
    LANDLORD,
    LAST,
    LEAD,
    OPEN,
    OWNER,
    PLAYED,
    RAISED,
    SPEED,
    TO_BEAT,
    TURN,
    WILD_RANK,
    may_spring,
)
from engine.classic.ranks import BIG, SMALL, TWO
from engine.classic.rules import SEATS

_COUNT_STEPS: Final = np.array([1, 2, 3, 4, 5, 7, 10])
_CARD_FEATURES: Final = 54
_CODE_FEATURES: Final = KINDS + RANKS + 1
_PLAN_FEATURES: Final = 34
_HISTORY_FEATURES: Final = RANKS + 14
HAND_FEATURES: Final = _CARD_FEATURES + _PLAN_FEATURES
TABLE_FEATURES: Final = _CODE_FEATURES + 9 + 2 * (len(_COUNT_STEPS) + 1)
_OPTION_FEATURES: Final = 6
_WILD_FEATURES: Final = 5
_OPEN_FEATURES: Final = RANKS + 6

# Each row has the features of the rule sheet first, and then those of wild cards, raises and an open hand.
_SHEET_POSITION: Final = TABLE_FEATURES + HAND_FEATURES + _CARD_FEATURES + RANKS + 2 * _HISTORY_FEATURES
_SHEET_MOVE: Final = HAND_FEATURES + _CODE_FEATURES + 11
_SHEET_CRITIC: Final = TABLE_FEATURES + SEATS * (HAND_FEATURES + 1)
POSITION_FEATURES: Final = _SHEET_POSITION + _OPTION_FEATURES + 2 * _WILD_FEATURES + 5 + SEATS + _OPEN_FEATURES
MOVE_FEATURES: Final = _SHEET_MOVE + _WILD_FEATURES + 3
CRITIC_FEATURES: Final = _SHEET_CRITIC + _OPTION_FEATURES + SEATS * _WILD_FEATURES


@compiled
def _cards(cards: int, out: Floats, at: int) -> int:
    for rank in range(SMALL):
        for copy in range(4):
            out[at + 4 * rank + copy] = count(cards, rank) > copy
    out[at + 4 * SMALL], out[at + 4 * SMALL + 1] = count(cards, SMALL), count(cards, BIG)
    return at + _CARD_FEATURES


@compiled
def _counts(cards: int, out: Floats, at: int) -> int:
    for rank in range(RANKS):
        out[at + rank] = count(cards, rank) * (0.5 if rank < SMALL else 1)
    return at + RANKS


@compiled
def _code(code: int, out: Floats, at: int) -> int:
    kind, length, low = parts_of(code)
    out[at + kind] = 1
    if code != PASS:
        for rank in range(low + 1):
            out[at + KINDS + rank] = 0.5
        out[at + KINDS + RANKS] = (length - 1) / 4
    return at + _CODE_FEATURES


@compiled
def describe_hand(table: Ints, threats: FloatRows, seat: int, hand: int, out: Floats, at: int) -> int:
    """The cards, how many plays they need, and how safe those plays are. Returns the cost of their plan."""
    at = _cards(hand, out, at)
    cost, fewest, chains, sets = plan(hand)
    left = without_kickers(sets)
    rocket = left & BOTH_JOKERS == BOTH_JOKERS
    ranks = at_least(left - rocket * BOTH_JOKERS, 1) - at_least(left, 4)
    losers, weakest, others = 0.0, 1.0, 1.0
    while ranks or chains:
        if ranks:
            width = count(left, lowest(ranks))
            safety = stands(table, threats, seat, code_of(SINGLE + width - 1, 1, lowest(ranks)))
            grade = (safety > 0.05) + (safety > 0.3) + (safety > 0.65) + (safety > 0.999)
            out[at + 5 * (width - 1) + grade] += 0.5
            ranks &= ranks - 1
        else:
            safety = stands(table, threats, seat, chains & (1 << CODE_BITS) - 1)
            out[at + 15] += safety
            out[at + 16] += 1 - safety
            chains >>= CODE_BITS
        losers += 1 - safety
        others *= max(safety, weakest)
        weakest = min(safety, weakest)
    # `others` is now the chance of playing the whole hand unbeaten, if the weakest play is kept for last.
    singles = at_least(left, 1) - at_least(left, 2)
    out[at + 17], out[at + 18], out[at + 19] = losers / 3, others, others * weakest
    out[at + 20], out[at + 21], out[at + 22] = (
        size(at_least(hand, 4) | at_least(sets, 4)),
        rocket,
        size(sets - left) / 3,
    )
    out[at + 23], out[at + 24], out[at + 25] = cost / 300, fewest / 4, size(hand) / 10
    out[at + 26], out[at + 27] = lowest(singles) / RANKS, lowest(singles & singles - 1) / RANKS
    for plays in range(fewest, 6):
        out[at + 28 + plays] = 1
    return cost


@compiled
def describe_table(table: Ints, out: Floats) -> None:
    """Whose turn it is, what it has to beat, and how near the others are to going out."""
    seat = table[TURN]
    at = _code(table[TO_BEAT], out, 0)
    out[at + seat] = 1
    if table[TO_BEAT] != PASS:
        out[at + 2 + (table[OWNER] - seat) % SEATS] = 1
    out[at + 5], out[at + 6] = may_spring(table, LANDLORD), may_spring(table, LANDLORD + 1)
    out[at + 7], out[at + 8] = table[SPEED], table[BID] > 1
    at += 9
    for step in range(1, SEATS):
        held = table[COUNT + (seat + step) % SEATS]
        out[at] = held / 10
        for index in range(len(_COUNT_STEPS)):
            out[at + 1 + index] = held <= _COUNT_STEPS[index]
        at += len(_COUNT_STEPS) + 1


@compiled
def _history(table: Ints, threats: FloatRows, seat: int, out: Floats, at: int) -> int:
    """What another seat has played, passed on and led."""
    at = _counts(table[PLAYED + seat], out, at)
    for index in range(TRIO - SINGLE + 1):
        declined = table[DECLINED + SEATS * index + seat]
        if declined:
            out[at + 2 * index], out[at + 2 * index + 1] = 1, 1 - parts_of(declined)[2] / RANKS
    kind, _, low = parts_of(table[LEAD + seat])
    out[at + 6], out[at + 7], out[at + 8], out[at + 9] = kind == SINGLE, kind == PAIR, kind > PAIR, low / RANKS
    out[at + 10], out[at + 11] = table[LAST + seat] == PASS, parts_of(table[LAST + seat])[2] / RANKS
    out[at + 12], out[at + 13] = (
        no_bomb_chance(table, threats, seat),
        no_answer_chance(table, threats, seat, table[TO_BEAT]),
    )
    return at + 14


@compiled
def _bomb_grade(code: int, out: Floats, at: int) -> int:
    kind, grade, _ = parts_of(code)
    out[at], out[at + 1] = kind == BOMB and grade == SOFT, kind == BOMB and grade == PURE
    return at + 2


@compiled
def _options(table: Ints, out: Floats, at: int) -> int:
    if table[WILD_RANK] != WILD:
        out[at], out[at + 1], out[at + 2] = 1, table[WILD_RANK] / TWO, table[WILD_RANK] == TWO
    out[at + 3] = table[OPEN]
    return _bomb_grade(table[TO_BEAT], out, at + 4)


@compiled
def _wild_cards(cards: int, out: Floats, at: int) -> int:
    """How many there are, and how many soft bombs they can make."""
    for copy in range(count(cards, WILD)):
        out[at + copy] = 1
    out[at + 4] = size(at_least(with_soft_bombs(cards), 4) - at_least(cards, 4))
    return at + _WILD_FEATURES


@compiled
def _open_hands(table: Ints, out: Floats, at: int) -> int:
    """A farmer who sees the landlord's hand knows its partner's too: it is the rest of the unseen cards."""
    seat = table[TURN]
    if table[OPEN] and seat != LANDLORD:
        shown = table[KNOWN + LANDLORD]
        partner = table[HAND + LANDLORD] + table[HAND + SEATS - seat] - shown
        for hand, start in ((shown, at), (partner, at + 3)):
            cost, fewest, _, sets = plan(hand)
            out[start], out[start + 1], out[start + 2] = cost / 300, fewest / 4, size(at_least(sets, 4))
        _counts(shown, out, at + 6)
    return at + _OPEN_FEATURES


@compiled
def _beyond_the_sheet(table: Ints, threats: FloatRows, out: Floats, at: int) -> int:
    seat = table[TURN]
    after, before = (seat + 1) % SEATS, (seat + 2) % SEATS
    at = _wild_cards(table[HAND + seat], out, _options(table, out, at))
    at = _wild_cards(table[HAND + after] + table[HAND + before], out, at)
    out[at] = count(table[KNOWN + LANDLORD], WILD)
    out[at + 1], out[at + 2] = count(table[PLAYED + after], WILD), soft_bomb_chance(table, threats, after)
    out[at + 3], out[at + 4] = count(table[PLAYED + before], WILD), soft_bomb_chance(table, threats, before)
    for other in range(SEATS):
        out[at + 5 + other] = table[RAISED + other] * (other != seat)
    return _open_hands(table, out, at + 5 + SEATS)


@compiled
def describe(table: Ints, moves: IntRows, position: Floats, rows: FloatRows) -> None:
    """Fills `position`, and one of `rows` for each of `moves`."""
    seat = table[TURN]
    after, before = (seat + 1) % SEATS, (seat + 2) % SEATS
    hand, threats = table[HAND + seat], threats_to(table, seat)
    position[:] = 0
    describe_table(table, position)
    cost = describe_hand(table, threats, seat, hand, position, TABLE_FEATURES)
    at = _cards(table[HAND + after] + table[HAND + before], position, TABLE_FEATURES + HAND_FEATURES)
    at = _counts(0 if table[OPEN] else table[KNOWN + LANDLORD], position, at)
    at = _history(table, threats, before, position, _history(table, threats, after, position, at))
    _beyond_the_sheet(table, threats, position, at)
    for index in range(len(moves)):
        cards, code, out = moves[index, CARDS], moves[index, CODE], rows[index]
        out[:] = 0
        change = describe_hand(table, threats, seat, hand - cards, out, 0) - cost
        at = _code(code, out, HAND_FEATURES)
        if code != PASS:
            safety = stands(table, threats, seat, code)
            out[at], out[at + 1] = change / 100, (change + price(code)) / 100
            out[at + 2], out[at + 3], out[at + 4], out[at + 5] = size(cards) / 5, is_bomb(code), safety, safety > 0.999
            for step in range(1, SEATS):
                other = (seat + step) % SEATS
                answered = 1 - no_answer_chance(table, threats, other, code)
                out[at + 4 + 2 * step] = answered
                out[at + 5 + 2 * step] = answered > 0 and size(cards) == table[COUNT + other]
            out[at + 10] = safety * out[_CARD_FEATURES + 18]  # the chance of running out from here
        out[_bomb_grade(code, out, _wild_cards(hand - cards, out, _SHEET_MOVE))] = count(cards, WILD)


@compiled
def describe_all_hands(tables: IntRows) -> FloatRows:
    """The critic's features, from all three hands. In a real game the critic is only shown guessed hands."""
    rows = np.zeros((len(tables), CRITIC_FEATURES), np.float32)
    threats = np.empty((THREAT_ROWS, RANKS), np.float32)
    for index in range(len(tables)):
        table, out = tables[index], rows[index]
        describe_table(table, out)
        wilds_at = _options(table, out, _SHEET_CRITIC)
        for seat in range(SEATS):
            weigh_seat(table, seat, table[HAND + seat], 0, threats)
        for step in range(SEATS):
            seat, at = (table[TURN] + step) % SEATS, TABLE_FEATURES + step * (HAND_FEATURES + 1)
            describe_hand(table, threats, seat, table[HAND + seat], out, at)
            out[at + HAND_FEATURES] = no_answer_chance(table, threats, seat, table[TO_BEAT])
            wilds_at = _wild_cards(table[HAND + seat], out, wilds_at)
    return rows


@compiled
def describe_dealt(hands: Ints, pack: int) -> FloatRows:
    """The features of hands before the play, each as if it were the landlord's, without the kitty."""
    rows = np.zeros((len(hands), HAND_FEATURES), np.float32)
    table = np.zeros(FIELDS, np.int64)
    table[WILD_RANK] = WILD
    for index in range(len(hands)):
        hand = hands[index]
        table[HAND + 1], table[COUNT + 1], table[COUNT + 2] = pack - hand, size(hand), size(hand)
        describe_hand(table, threats_to(table, LANDLORD), LANDLORD, hand, rows[index], 0)
    return rows
