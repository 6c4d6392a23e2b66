"""The expert's search. It tries its candidate moves in more and more worlds, and drops the weak ones."""

import math
from random import Random
from typing import Final

import numpy as np

from engine.chuxiong.actions import ChuxiongAction
from engine.chuxiong.bots.fast.candidates import Priors, candidates
from engine.chuxiong.bots.fast.reading import action_of, history_of, move_of
from engine.chuxiong.bots.fast.trials import Trials
from engine.chuxiong.view import ChuxiongView
from engine.game import Appraisal, Estimate

_BUDGET: Final = 90_000
"""Moves rated for one decision. We limit work, not time, so that a seed gives the same move on any machine."""
_MOST_WORLDS: Final = 512
_APPRAISAL_WORLDS: Final = 400
_CONFIDENCE: Final = 0.8  # scales the log-odds; fitted to hands like the calibration benchmark's, on other deals
_BATCH: Final = 32
_QUICK_WORLDS: Final = 8
_PRIOR_WEIGHT: Final = 1.5
"""A difference of 1 between two priors is worth this many of a farmer's stakes, summed over all worlds."""
_ERRORS_BEHIND: Final = 1.5  # a move is dropped when it is this many standard errors behind the best


def choose(view: ChuxiongView, rng: Random, *, quickly: bool = False) -> ChuxiongAction:
    history = history_of(view)
    priors = candidates(view, history.now)
    if len(priors) == 1:
        return action_of(next(iter(priors)), view)
    stakes = view.rules.players - 1 if view.landlord in (None, view.seat) else 1
    return action_of(_race(priors, Trials(view, history, rng), _PRIOR_WEIGHT * stakes, quickly=quickly), view)


def appraise(view: ChuxiongView, action: ChuxiongAction, rng: Random) -> Appraisal:
    """The estimates use new worlds. The worlds in which the best move was chosen would overrate it."""
    best = choose(view, rng)
    moves = np.array(list(dict.fromkeys([move_of(best), move_of(action)])))
    scores = np.repeat(*Trials(view, history_of(view), rng).scores(moves, _APPRAISAL_WORLDS), axis=0)
    estimates = [Estimate(_tempered(float((column > 0).mean())), float(column.mean())) for column in scores.T]
    return Appraisal(best=best, after_best=estimates[0], after_played=estimates[-1])


def _tempered(chance: float) -> float:
    """People do not play as the policy does, so a hand is less decided than its playouts say."""
    wins, losses = math.pow(chance, _CONFIDENCE), math.pow(1 - chance, _CONFIDENCE)
    return wins / (wins + losses)


def _race(priors: Priors, trials: Trials, prior_weight: float, *, quickly: bool) -> int:
    moves, head_starts = np.array(list(priors)), prior_weight * np.array(list(priors.values()))
    scores, weights = trials.scores(moves, _QUICK_WORLDS if quickly else _BATCH)
    while True:
        totals, worlds = weights @ scores + head_starts, weights.sum()
        leader = totals.argmax()
        gaps = scores - scores[:, [leader]]
        errors = np.sqrt(((weights[:, None] * (gaps - weights @ gaps / worlds)) ** 2).sum(axis=0))
        racing = totals + _ERRORS_BEHIND * errors >= totals[leader]
        if quickly or not errors[racing].any() or trials.work >= _BUDGET or worlds >= _MOST_WORLDS:
            return int(moves[leader])
        moves, head_starts = moves[racing], head_starts[racing]
        more, their_weights = trials.scores(moves, _BATCH)
        scores, weights = np.vstack([scores[:, racing], more]), np.append(weights, their_weights)
