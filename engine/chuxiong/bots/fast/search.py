"""The expert's search. It plays each candidate move out in the same guessed deals (*worlds*), and drops weak ones."""

from random import Random
from typing import Final

import numpy as np

from engine.chuxiong.actions import ChuxiongAction
from engine.chuxiong.bots.fast.candidates import Priors, candidates
from engine.chuxiong.bots.fast.compiling import Ints, Records, blank, entry, layout
from engine.chuxiong.bots.fast.policy import RatedMoves, opening_move, think, trained_networks
from engine.chuxiong.bots.fast.position import ASIDE, BURYING, OVER, Position
from engine.chuxiong.bots.fast.reading import action_of, move_of, position_of, world_of
from engine.chuxiong.bots.fast.referee import apply, payout
from engine.chuxiong.bots.fast.worlds import World, next_world, reshuffle
from engine.chuxiong.view import ChuxiongView
from engine.game import Appraisal, Estimate

_WORLDS_SKIPPED: Final = 5  # the burn-in of the Markov chain

_BUDGET: Final = 30_000
"""Simulated moves for one decision. We limit work, not time, so that a seed gives the same move on any machine."""
_MOST_WORLDS: Final = 512
_APPRAISAL_WORLDS: Final = 400
_FIRST_WORLDS: Final = 32
_QUICK_WORLDS: Final = 8
_PRIOR_WEIGHT: Final = 2.0
"""A difference of 1 between two priors is worth this many of a farmer's stakes, summed over all worlds."""
_ERRORS_BEHIND: Final = 2.0  # a move is dropped when it is this many standard errors behind the best


def choose(view: ChuxiongView, rng: Random, *, quickly: bool = False) -> ChuxiongAction:
    position = position_of(view)
    priors = candidates(view, position)
    if len(priors) == 1:
        return action_of(next(iter(priors)), view)
    stakes = view.rules.players - 1 if view.seat == view.landlord else 1
    trials, weight = _Trials(view, position, rng), _PRIOR_WEIGHT * stakes
    return action_of(_best_of_few(priors, trials, weight) if quickly else _race(priors, trials, weight), view)


def appraise(view: ChuxiongView, action: ChuxiongAction, rng: Random) -> Appraisal:
    """The estimates use new worlds. The worlds in which the best move was chosen would overrate it."""
    best = choose(view, rng)
    moves = np.array(list(dict.fromkeys([move_of(best), move_of(action)])))
    scores = _Trials(view, position_of(view), rng).scores(moves, _APPRAISAL_WORLDS)
    estimates = [Estimate(float((column > 0).mean()), float(column.mean())) for column in scores.T]
    return Appraisal(best=best, after_best=estimates[0], after_played=estimates[-1])


class _Trials:
    """Simulations of one view. Every call has new worlds, which all its moves share."""

    def __init__(self, view: ChuxiongView, position: Position, rng: Random) -> None:
        self._position, self._world = position, world_of(view, rng.getrandbits(63))
        self._scratch = np.zeros(1, layout(Position)), blank(RatedMoves)
        self.work = 0

    def scores(self, moves: Ints, worlds: int) -> Ints:
        scores = np.zeros((worlds, len(moves)), np.int64)
        self.work += simulate(self._position, self._world, moves, trained_networks(), scores, *self._scratch)
        return scores


@entry
def simulate(
    start: Position, world: World, moves: Ints, networks: Records, scores: Ints, spare: Records, rated: RatedMoves
) -> int:
    """Fill `scores[world, move]` with the actor's score in stakes, and return the number of moves simulated.

    No seat in a simulation sees another's cards, so every score is one that could happen in a real game.
    """
    work = 0
    reshuffle(world, start)
    for number in range(-_WORLDS_SKIPPED, len(scores)):
        next_world(world, start)
        for index in range(len(moves) if number >= 0 else 0):
            spare[0] = start
            position: Position = spare[0]
            for pile in range(ASIDE + 1):
                position.piles[pile] = world.piles[pile]
            apply(position, moves[index])
            while position.phase != OVER:
                move = opening_move(position) if position.phase < BURYING else think(position, networks, rated)
                apply(position, move)
                work += 1
            share = position.players - 1 if position.landlord == start.actor else -1
            scores[number, index] = share * payout(position)
    return work


def _best_of_few(priors: Priors, trials: _Trials, prior_weight: float) -> int:
    moves, head_starts = np.array(list(priors)), prior_weight * np.array(list(priors.values()))
    return int(moves[(trials.scores(moves, _QUICK_WORLDS).sum(axis=0) + head_starts).argmax()])


def _race(priors: Priors, trials: _Trials, prior_weight: float) -> int:
    moves, head_starts = np.array(list(priors)), prior_weight * np.array(list(priors.values()))
    scores = trials.scores(moves, _FIRST_WORLDS)
    while True:
        totals = scores.sum(axis=0) + head_starts
        leader = totals.argmax()
        errors = np.sqrt(len(scores) * (scores - scores[:, [leader]]).var(axis=0))
        racing = totals + _ERRORS_BEHIND * errors >= totals[leader]
        if racing.sum() == 1 or trials.work >= _BUDGET or len(scores) >= _MOST_WORLDS or not errors[racing].any():
            return int(moves[leader])
        moves, head_starts = moves[racing], head_starts[racing]
        scores = np.vstack([scores[:, racing], trials.scores(moves, _FIRST_WORLDS)])
