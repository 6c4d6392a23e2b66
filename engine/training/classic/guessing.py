"""Learning to guess the unseen cards: the logits that make their true layouts in self-play likeliest."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from engine.classic.bots.expert.network import Layers, Weights, activations
from engine.classic.bots.fast.guesses import GUESSED_RANKS, logit_indexes, weigh_layouts
from engine.classic.bots.fast.packed import FloatRows, IntRows, compiled, count
from engine.classic.bots.fast.table import COUNT, HAND, TURN
from engine.classic.rules import SEATS
from engine.training.classic.playing import batches
from engine.training.classic.selfplay import practice_tables, self_play
from engine.training.descent import Learner

_HANDS_PER_ROUND: Final = 512
_RATE: Final = 3e-3
_TEMPERATURE: Final = 0.25  # high, so that the guesses also work against players who are unlike the expert


def learn_to_guess(weights: Weights, rounds: int, random: np.random.Generator, *, wild: bool) -> Iterator[Layers]:
    """Yields the network after each round."""
    learner = Learner([layer.copy() for layer in weights["guess"]])
    for done in range(rounds):
        tables = practice_tables(random, _HANDS_PER_ROUND, wild=wild)
        samples = self_play(weights, tables, _TEMPERATURE, random)
        for batch in batches(samples, random):
            guess = activations(learner.layers, samples.positions[batch])
            errors = logit_errors(samples.tables[batch], guess[-1]) / np.float32(len(batch))
            learner.learn(guess, errors, _RATE * (1 - done / rounds))
        yield learner.layers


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
