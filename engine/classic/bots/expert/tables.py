"""Between the engine's views and actions, and the compiled game's tables and moves."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.cards import Cards
from engine.classic import wild
from engine.classic.actions import Pass, Play
from engine.classic.bots.fast.moves import CARDS, CODE, PASS, body_for, code_for
from engine.classic.bots.fast.packed import WILD, Ints, moved, pack, unpack
from engine.classic.bots.fast.table import (
    BID,
    COUNT,
    HAND,
    KNOWN,
    LANDLORD,
    OPEN,
    PLAYED,
    RAISED,
    TURN,
    make_move,
    new_tables,
)
from engine.classic.dealing import pack_for
from engine.classic.play import combo_of
from engine.classic.ranks import Rank, pick, ranks_of, tally_of
from engine.classic.rules import SEATS, seat_after
from engine.classic.state import Move
from engine.classic.view import ClassicView


def table_of(view: ClassicView) -> Ints:
    """The table as the seat knows it. All the unseen cards are stored in the next seat's hand."""
    assert view.seat is not None
    assert view.landlord is not None
    rules, wild_rank = view.rules, view.wild_rank
    kitties, wild_ranks = np.array([[packed(view.kitty or (), None)], [place_of(wild_rank)]])
    table: Ints = new_tables(
        np.zeros((1, SEATS), int), kitties, wild_ranks, rules.mode == "speed", rules.rocket_kickers
    )[0]
    table[BID] = view.bid
    if view.swap and view.swap.direction:
        table[KNOWN + (view.seat + view.swap.direction - view.landlord) % SEATS] += packed(view.swap.given, None)
    for move in view.moves:
        make_move(table, *_made(move, wild_rank))
    if view.open_hand is not None:
        table[OPEN], table[KNOWN + LANDLORD] = 1, packed(view.open_hand, wild_rank)
    hand = packed(view.hand, wild_rank)
    unseen = packed(pack_for(rules), wild_rank) - hand - table[PLAYED : PLAYED + SEATS].sum()
    for step, cards in enumerate((hand, unseen, 0)):
        place, seat = (table[TURN] + step) % SEATS, seat_after(view.seat, step)
        table[HAND + place], table[COUNT + place] = cards, view.counts[seat]
        if view.doubles[seat] or view.raises[seat] in (2, 4):
            table[RAISED + place] = 1
        elif place == LANDLORD and (view.doubles[seat], view.raises[seat]) != (None, None):
            table[RAISED + place] = -1  # a farmer's no is left out, because nearly all farmers say it
    return table


def move_for(action: Play | Pass, wild_rank: Rank | None) -> tuple[int, int]:
    if isinstance(action, Pass):
        return 0, PASS
    return packed(action.cards, wild_rank), code_for(wild.read(action, wild_rank))


def action_for(view: ClassicView, move: Ints | Sequence[int]) -> Play | Pass:
    if move[CODE] == PASS:
        return Pass()
    cards = pick(view.hand, unpack(moved(move[CARDS], WILD, place_of(view.wild_rank))))
    combos = wild.with_kickers(tally_of(cards), body_for(move[CODE]), view.wild_rank, rocket_kickers=True)
    return wild.play_of(cards, next(combos), view.wild_rank)


def place_of(wild_rank: Rank | None) -> int:
    """The wild rank as a table stores it."""
    return WILD if wild_rank is None else wild_rank


@lru_cache(maxsize=64)
def packed(cards: Cards, wild_rank: Rank | None) -> int:
    return moved(pack(ranks_of(cards)), place_of(wild_rank), WILD)


@lru_cache(maxsize=1024)
def _made(move: Move, wild_rank: Rank | None) -> tuple[int, int]:
    return packed(move.cards, wild_rank), code_for(combo_of(move) if move.cards else None)
