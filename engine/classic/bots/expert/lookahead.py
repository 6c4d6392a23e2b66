"""Checking the network's best few moves: each is played a little way on in many guesses at the unseen cards.

In a guess every seat sees only its own cards, as at a real table, and where the play stops the critic judges it.
"""

from functools import partial
from random import Random
from typing import Final

import numpy as np

from engine.classic.bots.expert.network import BONUS, WIN, Array, activations, expectations, judge, load, merits
from engine.classic.fast.compiling import IntRows, Ints
from engine.classic.fast.critic import describe_openly
from engine.classic.fast.guesses import guessed
from engine.classic.fast.lockstep import Decisions, greatest, make_moves, play_on, results
from engine.classic.fast.packed import RANKS
from engine.classic.fast.table import BOMBS, LANDLORD, TURN

_PLAYOUTS: Final = 72  # shared among the moves
_DECISIONS: Final = 7  # by any seat, in each playout
_WIDEST: Final = 8  # the best move is among so many candidates 39 times in 40


def foreseen(table: Ints, position: Array, moves: IntRows, greed: float, random: Random) -> Array:
    """By move, for the side that makes it: the expected result as ±1, and the bonus."""
    (leanings,) = activations(load()["guess"], position)[-1]
    luck = np.random.default_rng(random.getrandbits(64)).random((_PLAYOUTS // len(moves), RANKS), np.float32)
    tables = np.repeat(guessed(table, leanings, luck), len(moves), axis=0)
    make_moves(tables, np.arange(len(tables)), np.tile(moves, (len(luck), 1)))

    unfinished = play_on(tables, partial(at_a_glance, greed=greed), decisions=_DECISIONS, widest=_WIDEST)
    result, score = _for_the_landlord(tables, unfinished)
    outcomes = np.column_stack([result, score / 2 ** table[BOMBS] - result]) * (1 if table[TURN] == LANDLORD else -1)
    means: Array = outcomes.reshape(len(luck), len(moves), 2).mean(axis=0, dtype=np.float32)
    return means


def at_a_glance(decisions: Decisions, greed: float) -> Ints:
    """The network's own choices."""
    _, positions, moves, owners, firsts = decisions
    return greatest(merits(judge(load(), positions, moves, owners), owners, greed), owners, firsts)


def _for_the_landlord(tables: IntRows, unfinished: Ints) -> tuple[Array, Array]:
    """By table: the result as ±1, and that doubled for each bomb and a spring."""
    score = results(tables)
    result, waiting = np.sign(score), tables[unfinished]
    expected = expectations(activations(load()["critic"], describe_openly(waiting))[-1])
    side = np.where(waiting[:, TURN] == LANDLORD, 1, -1)
    result[unfinished] = side * (2 * expected[:, WIN] - 1)
    score[unfinished] = (result[unfinished] + side * expected[:, BONUS]) * np.exp2(waiting[:, BOMBS])
    return result, score
