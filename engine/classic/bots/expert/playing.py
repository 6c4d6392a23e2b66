"""The expert in the play: the network scores a few candidate moves, and the best is made."""

from functools import lru_cache
from typing import Final

import numpy as np

from engine.cards import Cards
from engine.classic.actions import ClassicAction, Pass, Play
from engine.classic.bots.expert.network import BONUS, SHRINKAGE, WIN, Judgement, judge, load, merits, sigmoid
from engine.classic.bots.expert.options import Option, Verdict
from engine.classic.dealing import pack_for
from engine.classic.fast.candidates import candidates
from engine.classic.fast.compiling import IntRows, Ints
from engine.classic.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe
from engine.classic.fast.moves import CARDS, MOST_MOVES, move_of
from engine.classic.fast.packed import pack, unpack
from engine.classic.fast.table import COUNT, HAND, KNOWN, PLAYED, TURN, make_move, new_table
from engine.classic.ranks import pick, ranks_of
from engine.classic.rules import SEATS
from engine.classic.shapes import read
from engine.classic.view import ClassicView
from engine.game import Estimate

GREED: Final = 0.5
"""How far the expert at a table seeks the score (1) and not just the win (0)."""


def choose(view: ClassicView, greed: float = GREED) -> ClassicAction:
    table = table_of(view)
    moves = _candidates(table)
    best = _best(view, _judged(table, moves), len(moves), greed) if len(moves) > 1 else 0
    return _action(view, moves[best, CARDS])


def weigh(view: ClassicView, played: ClassicAction | None) -> Verdict:
    table = table_of(view)
    moves = _candidates(table)
    offered = len(moves)
    if played is not None:
        moves = np.vstack([moves, _move(played.cards if isinstance(played, Play) else ())])
    judgement = _judged(table, moves)
    best = _best(view, judgement, offered, GREED)
    outputs = judgement.values + (judgement.edges - judgement.edges[best]) * np.float32((SHRINKAGE, 1))
    after_best, after_played = (_estimate(view, *outputs[index]) for index in (best, -1 if played else best))
    return Verdict(Option(_action(view, moves[best, CARDS]), after_best), after_played)


def table_of(view: ClassicView) -> Ints:
    """The table as the seat knows it. The next seat stands in for both others, and holds all the unseen cards."""
    assert view.seat is not None
    assert view.landlord is not None
    rules = view.rules
    table = new_table(
        (0,) * SEATS,
        _packed(view.kitty or ()),
        bid=view.bid,
        speed=rules.mode == "speed",
        rocket_kickers=rules.rocket_kickers,
    )
    if view.swap and view.swap.direction:
        table[KNOWN + (view.seat + view.swap.direction - view.landlord) % SEATS] += _packed(view.swap.given)
    for move in view.moves:
        make_move(table, *_move(move.cards))
    hand = _packed(view.hand)
    unseen = _packed(pack_for(rules)) - hand - table[PLAYED : PLAYED + SEATS].sum()
    for step, cards in enumerate((hand, unseen, 0)):
        seat = (table[TURN] + step) % SEATS
        table[HAND + seat], table[COUNT + seat] = cards, view.counts[(view.seat + step) % SEATS]
    return table


def _candidates(table: Ints) -> IntRows:
    moves = np.empty((MOST_MOVES, 2), np.int64)
    return moves[: candidates(table, moves)]


def _judged(table: Ints, moves: IntRows) -> Judgement:
    position, rows = np.empty((1, POSITION_FEATURES), np.float32), np.empty((len(moves), MOVE_FEATURES), np.float32)
    describe(table, moves, position[0], rows)
    return judge(load(), position, rows, np.zeros(len(moves), np.int64))


def _best(view: ClassicView, judgement: Judgement, offered: int, greed: float) -> int:
    capped = view.multiplier == view.rules.cap
    return int(merits(judgement, np.zeros(len(judgement.edges), np.int64), 0 if capped else greed)[:offered].argmax())


def _estimate(view: ClassicView, *outputs: float) -> Estimate:
    assert view.seat is not None
    chance = float(sigmoid(np.float32(outputs[WIN])))
    result = 2 * chance - 1
    room = view.rules.cap / view.multiplier - 1 if view.rules.cap else np.inf
    bonus = float(np.clip(outputs[BONUS], (chance - 1) * room, chance * room))
    payers = sum(view.factors) - 1 if view.seat == view.landlord else view.factors[view.seat]
    return Estimate(chance, payers * view.bid * view.multiplier * (result + bonus))


def _action(view: ClassicView, cards: int) -> ClassicAction:
    return Play(pick(view.hand, unpack(int(cards)))) if cards else Pass()


@lru_cache(maxsize=1024)
def _move(cards: Cards) -> tuple[int, int]:
    return move_of(read(cards) if cards else None)


@lru_cache(maxsize=64)
def _packed(cards: Cards) -> int:
    return pack(ranks_of(cards))
