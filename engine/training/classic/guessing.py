"""Learning to guess the unseen cards from self-play.

The proposing network makes the true layouts likeliest. The weighing one learns to pick them out from those proposed.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np

from engine.classic.bots.expert.network import Array, Context, Weights, activations
from engine.classic.bots.fast.clues import describe_clues, describe_layouts
from engine.classic.bots.fast.guesses import GUESS_LOGITS, GUESSED_RANKS, guessed, logit_indexes, weigh_layouts
from engine.classic.bots.fast.packed import FloatRows, IntRows, compiled, count
from engine.classic.bots.fast.table import COUNT, HAND, TURN
from engine.classic.rules import SEATS
from engine.training.classic.playing import batches
from engine.training.classic.selfplay import practice_tables, self_play
from engine.training.descent import Learner

_HANDS_PER_ROUND: Final = 512
_RATE: Final = 3e-3
_TEMPERATURES: Final = (0.08, 0.25)  # the second is for players who are unlike the expert
_LINE_UP: Final = 5  # the true layout and four proposed ones


def learn_to_guess(weights: Weights, rounds: int, random: np.random.Generator, *, wild: bool) -> Iterator[Weights]:
    """Yields the two networks after each round."""
    guess, fit = (Learner([layer.copy() for layer in weights[name]]) for name in ("guess", "fit"))
    for done in range(rounds):
        tables = practice_tables(random, _HANDS_PER_ROUND, wild=wild)
        samples = self_play(weights, tables, _TEMPERATURES[done % 2], random)
        for batch in batches(samples, random):
            _train(guess, fit, samples.tables[batch], samples.positions[batch], random, _RATE * (1 - done / rounds))
        yield {"guess": guess.layers, "fit": fit.layers}


def _train(
    guess: Learner, fit: Learner, tables: IntRows, positions: Array, random: np.random.Generator, rate: float
) -> None:
    read = activations(guess.layers, describe_clues(tables, positions))
    logits, context = read[-1][:, :GUESS_LOGITS].copy(), read[-1][:, GUESS_LOGITS:]
    line_ups = guessed(tables, logits, random.random((len(tables) * _LINE_UP, GUESSED_RANKS), np.float32))
    line_ups[::_LINE_UP] = tables
    owners = np.arange(len(tables)).repeat(_LINE_UP)
    judged = activations(fit.layers, describe_layouts(line_ups), Context(context, owners))
    fits = judged[-1].reshape(-1, _LINE_UP)
    errors = np.exp(fits - fits.max(axis=1, keepdims=True))
    errors /= errors.sum(axis=1, keepdims=True)
    errors[:, 0] -= 1
    context_errors = fit.learn(judged, errors.reshape(-1, 1) / len(tables), rate)
    by_position = context_errors.reshape(len(tables), _LINE_UP, -1).sum(axis=1)
    guess.learn(read, np.hstack([logit_errors(tables, logits) / len(tables), by_position]), rate)


@compiled
def logit_errors(tables: IntRows, logits: FloatRows) -> FloatRows:
    """The gradient of cross-entropy: the chance of each number of cards, less 1 for the true one."""
    errors = np.zeros_like(logits)
    for index in range(len(tables)):
        table = tables[index]
        after, before = (table[TURN] + 1) % SEATS, (table[TURN] + 2) % SEATS
        unseen, cards = table[HAND + after] + table[HAND + before], table[COUNT + after]
        odds, below = weigh_layouts(table, logits[index])
        reach = np.zeros_like(below)  # as `below`, but chances, given the size of the whole hand
        reach[GUESSED_RANKS, cards] = 1
        for rank in range(GUESSED_RANKS - 1, -1, -1):
            for held in range(count(unseen, rank) + 1):
                error = -1.0 if held == count(table[HAND + after], rank) else 0.0
                for left in range(held, cards + 1):
                    if reach[rank + 1, left] > 0:
                        share = odds[rank, held] * below[rank, left - held] / below[rank + 1, left]
                        reach[rank, left - held] += reach[rank + 1, left] * share
                        error += reach[rank + 1, left] * share
                own, other = logit_indexes(unseen, rank, held)
                errors[index, own] = errors[index, other] = error
    return errors
