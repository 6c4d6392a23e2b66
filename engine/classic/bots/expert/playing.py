"""The expert in the play: the network scores a few candidate moves, and a look-ahead checks the best of them.

The look-ahead plays each move a few turns further, in many guesses at the unseen cards. In a guess each seat sees
only its own cards, as at a real table. Where the play stops, the critic network estimates the result.
A farmer who sees an open hand has nothing to guess, so it checks more moves, each in several ways of playing on.
"""

from functools import partial
from random import Random
from typing import Final

import numpy as np

from engine.classic.actions import ClassicAction, Pass, Play
from engine.classic.bots.expert import forecast
from engine.classic.bots.expert.network import (
    BONUS,
    SHRINKAGE,
    WIN,
    Array,
    Option,
    Verdict,
    Weights,
    activations,
    bonus_unit,
    expectations,
    judge,
    merits,
    score_per_advantage,
    weights_for,
)
from engine.classic.bots.expert.tables import action_for, move_for, table_of
from engine.classic.bots.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe, describe_all_hands
from engine.classic.bots.fast.guesses import GUESSED_RANKS, guessed
from engine.classic.bots.fast.lockstep import Decisions, greatest, make_moves, play_on, results
from engine.classic.bots.fast.moves import MOST_MOVES
from engine.classic.bots.fast.packed import WILD, IntRows, Ints
from engine.classic.bots.fast.plans import candidates
from engine.classic.bots.fast.table import DOUBLINGS, LANDLORD, OPEN, TURN, WILD_RANK
from engine.classic.endgame.certain import THOROUGH, Seat
from engine.classic.view import ClassicView
from engine.game import Estimate

_PLAYOUTS: Final = 72  # shared among the moves
_DECISIONS: Final = 7  # by any seat, in each playout
_WIDEST: Final = 8  # candidates in a playout; the best move is among this many 39 times in 40

GREED: Final = 0.7  # from 0 (play only to win) to 1 (play for the expected score)

_CONTENDERS: Final = 3
_MARGIN: Final = 1  # in log-odds: a move further behind the best is not checked
_LOOK_AHEAD_WEIGHT: Final = 0.8  # the weight of the look-ahead; the rest goes to the network's own estimate
# When all the cards are known.
_OPEN_CONTENDERS: Final = 8
_OPEN_MARGIN: Final = 2
_OPEN_TEMPERATURE: Final = 0.1  # in log-odds; without it, every playout of a move would be the same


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


def _sees_all(table: Ints) -> bool:
    return bool(table[OPEN] and table[TURN] != LANDLORD)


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
    worth = merits(judgement, owners, greed)
    most, margin = (_OPEN_CONTENDERS, _OPEN_MARGIN) if _sees_all(table) else (_CONTENDERS, _MARGIN)
    contenders = np.argsort(-worth, kind="stable")[:most]
    contenders = contenders[worth[contenders] > worth.max() - margin]
    if len(contenders) > 1:
        seen = look_ahead(table, position, moves[contenders], greed, random)
        seen[:, WIN] /= score_per_advantage(judgement)
        surprises = seen - judgement.advantages[contenders]
        judgement.advantages[contenders] += _LOOK_AHEAD_WEIGHT * (surprises - surprises.mean(axis=0))
    return int(merits(judgement, owners, greed).argmax()), judgement.advantages


def look_ahead(table: Ints, position: Array, moves: IntRows, greed: float, random: Random) -> Array:
    """By move, for the side that makes it: the expected result as ±1, and the bonus."""
    weights, luck, guesses = _weights(table), np.random.default_rng(random.getrandbits(64)), _PLAYOUTS // len(moves)
    (logits,) = activations(weights["guess"], position)[-1]
    tables = np.repeat(guessed(table, logits, luck.random((guesses, GUESSED_RANKS), np.float32)), len(moves), axis=0)
    make_moves(tables, np.arange(len(tables)), np.tile(moves, (guesses, 1)))

    choose = partial(greedy_moves, weights=weights, greed=greed, luck=luck if _sees_all(table) else None)
    unfinished = play_on(tables, choose, decisions=_DECISIONS, widest=_WIDEST)
    result, score = _for_the_landlord(tables, unfinished)
    bonus = (score / 2 ** table[DOUBLINGS] - result) / bonus_unit(table[WILD_RANK] != WILD)
    outcomes = np.column_stack([result, bonus]) * (1 if table[TURN] == LANDLORD else -1)
    means: Array = outcomes.reshape(guesses, len(moves), 2).mean(axis=0, dtype=np.float32)
    return means


def greedy_moves(decisions: Decisions, weights: Weights, greed: float, luck: np.random.Generator | None = None) -> Ints:
    """The network's best move in each position, with no look-ahead. With `luck`, it may be a close second."""
    _, positions, moves, owners, firsts = decisions
    worth = merits(judge(weights, positions, moves, owners), owners, greed)
    if luck:
        worth += luck.gumbel(0, _OPEN_TEMPERATURE, len(worth))
    return greatest(worth, owners, firsts)


def _for_the_landlord(tables: IntRows, unfinished: Ints) -> tuple[Array, Array]:
    """By table: the result as ±1, and that multiplied for the bombs and a spring."""
    score, is_wild = results(tables), tables[0, WILD_RANK] != WILD
    result, waiting = np.sign(score), tables[unfinished]
    expected = expectations(activations(weights_for(is_wild)["critic"], describe_all_hands(waiting))[-1])
    side = np.where(waiting[:, TURN] == LANDLORD, 1, -1)
    result[unfinished] = side * (2 * expected[:, WIN] - 1)
    bonus = side * bonus_unit(is_wild) * expected[:, BONUS]
    score[unfinished] = (result[unfinished] + bonus) * np.exp2(waiting[:, DOUBLINGS])
    return result, score
