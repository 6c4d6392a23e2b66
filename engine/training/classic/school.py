"""Training on several cores: pupils in processes of their own practise a round, and their weights are averaged."""

import multiprocessing
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from engine.classic.bots.expert.network import Array, Weights
from engine.training.classic.playing import Pupil, new_weights

_PUPILS: Final = 4  # not the number of cores, so that a seed means the same everywhere
_RATE: Final = 5e-3
_WARM_UP_ROUNDS: Final = 3
_COLDEST, _HOTTEST = 0.1, 0.2  # in log-odds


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
