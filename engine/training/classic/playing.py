"""Learning the play. A move's *advantage* is fitted to how much better it turned out than the critic expected.

In each round, several trainers play in their own processes, and then their weights are averaged.
"""

import multiprocessing
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import Final, NamedTuple

import numpy as np

from engine.classic.bots.expert.network import Array, Context, Weights, activations, expectations
from engine.classic.bots.fast.packed import FloatRows, Ints, compiled
from engine.training.classic.selfplay import Samples, practice_tables, self_play
from engine.training.descent import Learner

_HANDS_PER_ROUND: Final = 512
_BATCH: Final = 1280
_SIFTED_BATCH: Final = 2560
_ALWAYS_KEPT: Final = 1.5  # a decision that teaches this many times the mean is never skipped
_LEAST_KEPT: Final = 0.15
_NETWORKS: Final = ("position", "move", "critic")
_OUTPUT_WEIGHTS: Final = np.array([1, 0.15], np.float32)
_VALUE_WEIGHT: Final = 0.05  # a seat's own estimate is noisy, and must not dominate the gradient from the moves

_WARM_UP_ROUNDS: Final = 10
_COLDEST, _HOTTEST = 0.1, 0.2  # in log-odds


class Trainer:
    """Improves any weights of the first one's shape, with its own random numbers and optimiser state."""

    def __init__(self, weights: Weights, random: np.random.Generator, wild: bool) -> None:
        self._random, self._wild = random, wild
        self._weights = {name: [layer.copy() for layer in weights[name]] for name in _NETWORKS}
        self._learners = {name: Learner(layers) for name, layers in self._weights.items()}

    def practise(self, weights: Weights, rate: float, temperature: float) -> Weights:
        """The weights after a round of self-play."""
        for name, layers in self._weights.items():
            for own, given in zip(layers, weights[name], strict=True):
                own[:] = given
        tables = practice_tables(self._random, _HANDS_PER_ROUND, wild=self._wild)
        samples = self_play(weights, tables, temperature, self._random)
        surprises = np.linalg.norm(
            (samples.position_targets - expectations(samples.baselines)) * _OUTPUT_WEIGHTS, axis=1
        )
        doubts = np.maximum.reduceat(samples.contrasts, samples.widths.cumsum() - samples.widths)
        position, move, critic = (self._learners[name] for name in _NETWORKS)
        for batch in batches(samples, self._random, _SIFTED_BATCH):
            _train_critic(critic, samples, *sifted(batch, surprises, self._random), rate)
            _train_player(position, move, samples, *sifted(batch, surprises * doubts, self._random), rate)
        return self._weights


def batches(samples: Samples, random: np.random.Generator, size: int = _BATCH) -> list[Ints]:
    decisions = len(samples.positions)
    return np.array_split(random.permutation(decisions), max(1, round(decisions / size)))


def sifted(batch: Ints, lessons: Array, random: np.random.Generator) -> tuple[Ints, Array]:
    """A sample of the batch, with weights that keep its mean gradient. `lessons` are the gradients' rough sizes.

    Most decisions turn out as expected, and teach little. Skipping most of those halves the work of learning.
    """
    chances = np.clip(lessons[batch] / (_ALWAYS_KEPT * lessons[batch].mean()), _LEAST_KEPT, 1)
    kept = random.random(len(batch)) < chances
    return batch[kept], np.asarray(kept.mean() / chances[kept, None], np.float32)


def _train_critic(critic: Learner, samples: Samples, batch: Ints, weights: Array, rate: float) -> None:
    judged = activations(critic.layers, samples.open_positions[batch])
    critic.learn(judged, weights * output_errors(judged[-1], samples.position_targets[batch]), rate)


def _train_player(position: Learner, move: Learner, samples: Samples, batch: Ints, weights: Array, rate: float) -> None:
    widths = samples.widths[batch]
    owners, firsts = np.repeat(np.arange(len(batch)), widths), widths.cumsum() - widths
    rows = ((samples.widths.cumsum() - samples.widths)[batch] - firsts)[owners] + np.arange(len(owners))
    contrasts = samples.contrasts[rows, None]

    read = activations(position.layers, samples.positions[batch])
    judged = activations(move.layers, samples.moves[rows], Context(read[-1][:, 2:], owners))
    advantages = np.add.reduceat(contrasts * judged[-1], firsts)
    errors = weights * output_errors(samples.baselines[batch] + advantages, samples.move_targets[batch])
    context_errors = move.learn(judged, contrasts * errors[owners], rate)
    value_errors = _VALUE_WEIGHT * weights * output_errors(read[-1], samples.position_targets[batch])
    position.learn(read, np.hstack([value_errors, _sums(context_errors, owners, len(batch))]), rate)


def output_errors(outputs: Array, targets: Array) -> Array:
    """The gradient of cross-entropy for the win, and of a squared error, clipped, for the bonus."""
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


class Pace(NamedTuple):
    rate: float
    temperature: float


def paces(rate: float, rounds: int, done: int = 0) -> Iterator[Pace]:
    """For the rounds after `done`. Both are constant for the first half of the run, and then decrease."""
    for warm, number in enumerate(range(done, rounds), 1):
        left = min(1, 2 * (1 - number / rounds))
        yield Pace(rate * min(left, warm / _WARM_UP_ROUNDS), _COLDEST + left * (_HOTTEST - _COLDEST))


def learn_to_play(
    weights: Weights, steps: Iterable[Pace], randoms: Iterable[np.random.Generator], *, wild: bool
) -> Iterator[Weights]:
    """Yields all the weights after each round. There is a trainer for each of `randoms`."""
    with ExitStack() as stack:
        context = multiprocessing.get_context("spawn")
        workers = [
            stack.enter_context(ProcessPoolExecutor(1, context, _start_trainer, (weights, random, wild)))
            for random in randoms
        ]
        for step in steps:
            playing = {name: weights[name] for name in _NETWORKS}
            learnt = [future.result() for future in [worker.submit(_practise, playing, step) for worker in workers]]
            means = {name: [*map(_mean, zip(*(each[name] for each in learnt), strict=True))] for name in _NETWORKS}
            weights = {**weights, **means}
            yield weights


_trainers: Final[list[Trainer]] = []  # a worker's process has one


def _start_trainer(weights: Weights, random: np.random.Generator, wild: bool) -> None:
    _trainers.append(Trainer(weights, random, wild))


def _practise(weights: Weights, step: Pace) -> Weights:
    return _trainers[0].practise(weights, *step)


def _mean(layers: tuple[Array, ...]) -> Array:
    mean: Array = np.mean(layers, axis=0)
    return mean
