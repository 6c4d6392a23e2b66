"""Learning the play. A move's edge is fitted to how much better it turned out than the critic expected."""

import multiprocessing
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from engine.classic.bots.expert.network import Array, Weights, activations, expectations
from engine.classic.bots.fast.features import CRITIC_FEATURES, MOVE_FEATURES, POSITION_FEATURES
from engine.classic.bots.fast.packed import FloatRows, Ints, compiled
from engine.training.classic.selfplay import Lessons, practice_tables, self_play
from engine.training.descent import Learner, new_layers

_HANDS_PER_ROUND: Final = 512
_BATCH: Final = 1280
_CONTEXT: Final = 160
_OUTPUT_WEIGHTS: Final = np.array([1, 0.15], np.float32)
_VALUE_WEIGHT: Final = 0.1  # a seat's own estimate is noisy, and must not drown what the moves teach

_PUPILS: Final = 4  # not the number of cores, so that a seed means the same everywhere
_RATE: Final = 5e-3
_WARM_UP_ROUNDS: Final = 3
_COLDEST, _HOTTEST = 0.1, 0.2  # in log-odds


def new_weights(random: np.random.Generator) -> Weights:
    return {
        "position": new_layers(random, POSITION_FEATURES, 192, 160, 2 + _CONTEXT),
        "move": new_layers(random, MOVE_FEATURES, _CONTEXT, 96, 64, 2),
        "critic": new_layers(random, CRITIC_FEATURES, 192, 128, 64, 2),
    }


class Pupil:
    """Improves any weights that it is given, with random numbers and an optimiser's memory of its own."""

    def __init__(self, seed: int, number: int) -> None:
        self._random = np.random.default_rng([seed, number])
        self._weights = new_weights(self._random)
        self._learners = {name: Learner(layers) for name, layers in self._weights.items()}

    def practise(self, weights: Weights, rate: float, temperature: float) -> Weights:
        """The weights after a round of self-play."""
        for name, layers in self._weights.items():
            for own, given in zip(layers, weights[name], strict=True):
                own[:] = given
        lessons = self_play(weights, practice_tables(self._random, _HANDS_PER_ROUND), temperature, self._random)
        critic = self._learners["critic"]
        for batch in batches(lessons, self._random):
            judged = activations(critic.layers, lessons.open_positions[batch])
            critic.learn(judged, output_errors(judged[-1], lessons.position_targets[batch]), rate)
            _teach_player(self._learners["position"], self._learners["move"], lessons, batch, rate)
        return self._weights


def batches(lessons: Lessons, random: np.random.Generator) -> list[Ints]:
    decisions = len(lessons.positions)
    return np.array_split(random.permutation(decisions), max(1, round(decisions / _BATCH)))


def _teach_player(position: Learner, move: Learner, lessons: Lessons, batch: Ints, rate: float) -> None:
    widths = lessons.widths[batch]
    owners, firsts = np.repeat(np.arange(len(batch)), widths), widths.cumsum() - widths
    rows = ((lessons.widths.cumsum() - lessons.widths)[batch] - firsts)[owners] + np.arange(len(owners))
    contrasts = lessons.contrasts[rows, None]

    read = activations(position.layers, lessons.positions[batch])
    judged = activations(move.layers, lessons.moves[rows], read[-1][owners, 2:])
    edges = np.add.reduceat(contrasts * judged[-1], firsts)
    errors = output_errors(lessons.baselines[batch] + edges, lessons.move_targets[batch])
    context_errors = move.learn(judged, contrasts * errors[owners], rate)
    value_errors = _VALUE_WEIGHT * output_errors(read[-1], lessons.position_targets[batch])
    position.learn(read, np.hstack([value_errors, _sums(context_errors, owners, len(batch))]), rate)


def output_errors(outputs: Array, targets: Array) -> Array:
    """The gradient of cross-entropy for the win, and of a squared error, cut off where it is huge, for the bonus."""
    errors: Array = np.clip(expectations(outputs) - targets, -6, 6) * _OUTPUT_WEIGHTS / len(targets)
    return errors


@compiled
def _sums(rows: FloatRows, owners: Ints, positions: int) -> FloatRows:
    """What `np.add.reduceat` does, without its cost for each short group."""
    sums = np.zeros((positions, rows.shape[1]), np.float32)
    for row in range(len(rows)):
        for column in range(rows.shape[1]):
            sums[owners[row], column] += rows[row, column]
    return sums


# WAS: Training on several cores: pupils in processes of their own practise a round, and their weights are averaged.


class Pace(NamedTuple):
    rate: float
    temperature: float


def pace(done: int, rounds: int) -> Pace:
    """Steady for the first half, then ever more careful."""
    left = min(1, 2 * (1 - done / rounds))
    return Pace(_RATE * min(left, (done + 1) / _WARM_UP_ROUNDS), _COLDEST + left * (_HOTTEST - _COLDEST))


def learn_to_play(paces: Iterable[Pace], seed: int) -> Iterator[Weights]:
    """Yields the weights after each round."""
    weights = new_weights(np.random.default_rng(seed))
    with ExitStack() as stack:
        context = multiprocessing.get_context("spawn")
        desks = [stack.enter_context(ProcessPoolExecutor(1, context)) for _ in range(_PUPILS)]
        for step in paces:
            rounds = [desk.submit(_practise, seed, number, weights, step) for number, desk in enumerate(desks, 1)]
            learnt = [future.result() for future in rounds]
            weights = {name: [*map(_mean, zip(*(each[name] for each in learnt), strict=True))] for name in weights}
            yield weights


_pupil: Final = cache(Pupil)


def _practise(seed: int, number: int, weights: Weights, step: Pace) -> Weights:
    return _pupil(seed, number).practise(weights, *step)


def _mean(layers: tuple[Array, ...]) -> Array:
    mean: Array = np.mean(layers, axis=0)
    return mean
