"""Solving the end of a hand exactly, for some of the ways in which the unseen cards may lie."""

from typing import Final

import numpy as np

from engine.classic.fast.compiling import Floats, IntRows, Ints, compiled
from engine.classic.fast.moves import CARDS, CODE, MOST_MOVES, PASS, legal_moves
from engine.classic.fast.packed import RANKS, count, size, wrapped_product
from engine.classic.fast.table import COUNT, HAND, KNOWN, LANDLORD, OWNER, ROCKET_KICKERS, TO_BEAT, TURN
from engine.classic.rules import SEATS

_SLOTS: Final = 1 << 13
_DEEPEST: Final = 128
_ROOM: Final = 2 * MOST_MOVES
_MIXER: Final = 0x2545F4914F6CDD1D
# The fields of a frame. The search keeps its own stack, as numba cannot be relied on to cache recursion.
_TO_BEAT, _OWNER, _KEY, _FIRST, _NEXT, _END, _FRAME = range(7)


@compiled
def _mixed(key: int, more: int) -> int:
    key = wrapped_product(key ^ more, _MIXER)
    return key ^ key >> 29


@compiled
def _search(
    hands: Ints, seat: int, stack: IntRows, moves: IntRows, solved: Ints, rocket_kickers: bool, nodes: int
) -> tuple[bool, int]:
    """Whether the landlord wins from the stack's first frame, and the nodes left: 0 if the search was cut short.

    `solved` remembers positions, each as its key with the result in the last bit.
    """
    depth, landlord_wins, entering = 0, False, True
    while depth >= 0:
        settled = False
        if entering:
            nodes -= 1
            first = stack[depth - 1, _END] if depth else 0
            if nodes <= 0 or first > _ROOM - MOST_MOVES or depth + 1 == _DEEPEST:
                return False, 0
            to_beat = stack[depth, _TO_BEAT]
            key = _mixed(1, to_beat << 4 | stack[depth, _OWNER] << 2 | seat)
            for holder in range(SEATS):
                key = _mixed(key, hands[holder])
            stack[depth, _KEY] = key
            if solved[key >> 1 & _SLOTS - 1] >> 1 == key >> 1:
                landlord_wins, settled = solved[key >> 1 & _SLOTS - 1] & 1 == 1, True
            else:
                end = first + legal_moves(hands[seat], to_beat, rocket_kickers, moves[first:])
                stack[depth, _FIRST], stack[depth, _NEXT], stack[depth, _END] = first, end, end
                for index in range(first, end):
                    if moves[index, CARDS] == hands[seat]:
                        landlord_wins, settled = seat == LANDLORD, True
        else:
            hands[seat] += moves[stack[depth, _NEXT], CARDS]
            settled = landlord_wins == (seat == LANDLORD) or stack[depth, _NEXT] == stack[depth, _FIRST]
        if settled:
            key = stack[depth, _KEY]
            solved[key >> 1 & _SLOTS - 1] = key & ~1 | landlord_wins
            depth, seat, entering = depth - 1, (seat + 2) % SEATS, False
            continue
        stack[depth, _NEXT] -= 1
        cards, code = moves[stack[depth, _NEXT], CARDS], moves[stack[depth, _NEXT], CODE]
        hands[seat] -= cards
        owner = stack[depth, _OWNER] if code == PASS else seat
        depth, seat, entering = depth + 1, (seat + 1) % SEATS, True
        stack[depth, _OWNER] = owner
        stack[depth, _TO_BEAT] = code if code != PASS or owner == seat else stack[depth - 1, _TO_BEAT]
    return landlord_wins, nodes


@compiled
def _drawn(pool: int, wanted: int, luck: int) -> int:
    """`wanted` cards of `pool`, any as likely as any other."""
    drawn, left = 0, size(pool)
    for rank in range(RANKS):
        for _ in range(count(pool, rank)):
            luck = _mixed(luck, left)
            if (luck >> 8 & 0xFFFFFF) % left < wanted:
                drawn += 1 << 4 * rank
                wanted -= 1
            left -= 1
    return drawn


@compiled
def shares_won(table: Ints, choices: IntRows, worlds: int, nodes: int, seed: int) -> Floats:
    """By choice, the share of `worlds` that it wins with best play by all. It stops when the `nodes` run out."""
    seat = table[TURN]
    after, before = (seat + 1) % SEATS, (seat + 2) % SEATS
    unseen = table[HAND + after] + table[HAND + before]
    pool = unseen - table[KNOWN + after] - table[KNOWN + before]
    stack, moves = np.empty((_DEEPEST, _FRAME), np.int64), np.empty((_ROOM, 2), np.int64)
    hands, solved = np.zeros(SEATS, np.int64), np.zeros(_SLOTS, np.int64)
    shares, won = np.zeros(len(choices), np.float32), np.zeros(len(choices), np.float32)
    hidden = table[COUNT + after] - size(table[KNOWN + after])
    for world in range(worlds):
        held = table[KNOWN + after] + _drawn(pool, hidden, _mixed(seed, world))
        for index in range(len(choices)):
            cards, code = choices[index, CARDS], choices[index, CODE]
            hands[seat], hands[after], hands[before] = table[HAND + seat] - cards, held, unseen - held
            owner = table[OWNER] if code == PASS else seat
            stack[0, _OWNER], stack[0, _TO_BEAT] = owner, code if code != PASS or owner == after else table[TO_BEAT]
            landlord_wins = seat == LANDLORD
            if hands[seat]:
                landlord_wins, nodes = _search(hands, after, stack, moves, solved, table[ROCKET_KICKERS] != 0, nodes)
            if not nodes:
                return shares
            won[index] = landlord_wins == (seat == LANDLORD)
        for index in range(len(choices)):
            shares[index] += won[index] / worlds
    return shares
