"""The expert in the play: the network scores a few candidate moves, and a look-ahead checks the best of them."""

from random import Random
from typing import Final

import numpy as np

from engine.classic.actions import ClassicAction, Pass, Play
from engine.classic.bots.expert import forecast
from engine.classic.bots.expert.network import (
    SHRINKAGE,
    Array,
    Option,
    Verdict,
    Weights,
    activations,
    judge,
    merits,
    weights_for,
)
from engine.classic.bots.expert.search import look_ahead
from engine.classic.bots.expert.tables import action_for, move_for, table_of
from engine.classic.bots.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe
from engine.classic.bots.fast.moves import MOST_MOVES
from engine.classic.bots.fast.packed import WILD, IntRows, Ints
from engine.classic.bots.fast.plans import candidates
from engine.classic.bots.fast.table import WILD_RANK
from engine.classic.endgame.certain import THOROUGH, Seat
from engine.classic.view import ClassicView
from engine.game import Estimate

GREED: Final = 0.25  # from 0 (play only to win) to 1 (play for the expected score)


def choose(view: ClassicView, random: Random) -> ClassicAction:
    table = table_of(view)
    moves = _candidates(table)
    best = _decide(table, moves, _greed(view), random)[0] if len(moves) > 1 else 0
    return action_for(view, moves[best])


def choose_without_look_ahead(view: ClassicView) -> ClassicAction:
    table = table_of(view)
    moves = _candidates(table)
    owners = np.zeros(len(moves), np.int64)
    worth = merits(judge(_weights(table), *_described(table, moves), owners), owners, _greed(view))
    return action_for(view, moves[worth.argmax()])


def weigh(view: ClassicView, played: ClassicAction, random: Random) -> Verdict:
    """The network's verdict, corrected by what can be proved, as the expert's own moves are."""
    assert isinstance(played, Play | Pass)
    (action, after_best), after_played = _by_the_network(view, played, random)
    seat = Seat(view)
    win = seat.proved_win(THOROUGH.steps)
    if win is None:
        return Verdict(Option(seat.checked(action, THOROUGH), after_best), after_played)
    after_best = forecast.certain_win(view, win.doublings)
    if also := seat.proved_win(THOROUGH.steps, only=played):
        after_played = forecast.certain_win(view, also.doublings)
    after_played = Estimate(after_played.chance, min(after_played.score, after_best.score))
    return Verdict(Option(win.action, after_best), after_played)


def _by_the_network(view: ClassicView, played: Play | Pass, random: Random) -> Verdict:
    table = table_of(view)
    moves, asked = _candidates(table), np.array([move_for(played, view.wild_rank)])
    best, advantages = _decide(table, moves, _greed(view), random)
    position, row = _described(table, asked)
    # The value of a position is that of its best move. The network knows too little about a move that is not a
    # candidate, so such a move is never rated above the best.
    if len(offered := advantages[(moves == asked).all(axis=1)]):
        loss = offered[0] - advantages[best]
    else:
        (advantage,) = judge(_weights(table), position, row, np.zeros(1, np.int64)).advantages
        loss = np.minimum(advantage - advantages[best], 0)
    (value,) = activations(_weights(table)["forecast"], position)[-1]
    after_best, after_played = (forecast.estimate(view, each) for each in (value, value + loss * (SHRINKAGE, 1)))
    return Verdict(Option(action_for(view, moves[best]), after_best), after_played)


def _weights(table: Ints) -> Weights:
    return weights_for(table[WILD_RANK] != WILD)


def _candidates(table: Ints) -> IntRows:
    moves = np.empty((MOST_MOVES, 2), np.int64)
    return moves[: candidates(table, moves)]


def _described(table: Ints, moves: IntRows) -> tuple[Array, Array]:
    position, rows = np.empty((1, POSITION_FEATURES), np.float32), np.empty((len(moves), MOVE_FEATURES), np.float32)
    describe(table, moves, position[0], rows)
    return position, rows


def _greed(view: ClassicView) -> float:
    return 0 if view.multiplier == view.rules.cap else GREED


def _decide(table: Ints, moves: IntRows, greed: float, random: Random) -> tuple[int, Array]:
    """The best move, and the advantages as corrected by the look-ahead."""
    owners, (position, rows) = np.zeros(len(moves), np.int64), _described(table, moves)
    judgement = judge(_weights(table), position, rows, owners)
    advantages = look_ahead(table, position, moves, judgement, greed, np.random.default_rng(random.getrandbits(64)))
    return int(merits(judgement._replace(advantages=advantages), owners, greed).argmax()), advantages
