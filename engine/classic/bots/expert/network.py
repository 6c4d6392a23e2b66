"""The expert's networks, in numpy, and the files that hold their weights."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.classic.actions import ClassicAction
from engine.classic.bots.fast.packed import FloatRows, Ints, compiled
from engine.game import Estimate

Array = NDArray[np.float32]
Layers = list[Array]
"""Dense layers with ReLU between them. The last row of each matrix is its bias."""
Weights = Mapping[str, Layers]

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.npz")
WILD_WEIGHTS_FILE: Final = WEIGHTS_FILE.with_name("wild.npz")
"""The same networks, trained further with wild cards."""

WIN, BONUS = range(2)
"""The outputs. `WIN` is in log-odds. `BONUS` is what bombs and a spring add to a result of ±1, in `bonus_unit`s."""

SHRINKAGE: Final = 0.7
"""Advantages are in the log-odds of the critic, which sees all cards. This converts them to a seat's own log-odds."""
_MIN_VARIANCE: Final = 0.05


class Judgement(NamedTuple):
    values: Array  # by position, for the side whose turn it is
    advantages: Array  # by move; only the differences within one position mean anything


class Option(NamedTuple):
    action: ClassicAction
    estimate: Estimate


class Verdict(NamedTuple):
    best: Option
    played: Estimate
    """The estimate after the action that the coach asked about. If it asked about none, after the best action."""


class Context(NamedTuple):
    """What a network that reads positions adds to the first layer of another, which has several rows for each."""

    readings: Array
    owners: Ints  # by row, its position


def activations(layers: Layers, inputs: Array, context: Context | None = None) -> list[Array]:
    """The inputs of each layer, then the outputs."""
    found = [inputs]
    for depth, layer in enumerate(layers, 1):
        sums = found[-1] @ layer[:-1]
        floor = -np.inf if depth == len(layers) else 0
        if depth == 1 and context:
            _add_rows(sums, context.readings + layer[-1], context.owners, floor)
        else:
            _add_rows(sums, layer[-1:], np.zeros(len(sums), np.int64), floor)
        found.append(sums)
    return found


@compiled
def _add_rows(sums: FloatRows, rows: FloatRows, owners: Ints, floor: float) -> None:
    """`sums[:] = np.maximum(sums + rows[owners], floor)`, in one pass."""
    least = np.float32(floor)
    for index in range(len(sums)):
        out, row = sums[index], rows[owners[index]]
        for unit in range(len(out)):
            out[unit] = max(out[unit] + row[unit], least)


def judge(weights: Weights, positions: Array, moves: Array, owners: Ints) -> Judgement:
    """`owners` gives each move's position. A position is read once, however many moves it has."""
    reading = activations(weights["position"], positions)[-1]
    return Judgement(reading[:, :2], activations(weights["move"], moves, Context(reading[:, 2:], owners))[-1])


def merits(judgement: Judgement, owners: Ints, greed: float) -> Array:
    """By move, in log-odds. A `greed` of 0 seeks the win alone, and one of 1 the expected score."""
    found: Array = (
        judgement.advantages[:, WIN] + greed * judgement.advantages[:, BONUS] / score_per_advantage(judgement)[owners]
    )
    return found


def score_per_advantage(judgement: Judgement) -> Array:
    """By position, what an advantage of 1 in log-odds adds to a result of ±1."""
    chance = sigmoid(judgement.values[:, WIN])
    return np.asarray(2 * SHRINKAGE * (chance * (1 - chance) + _MIN_VARIANCE), np.float32)


def expectations(outputs: Array) -> Array:
    """The outputs with the log-odds turned into a chance."""
    return np.column_stack([sigmoid(outputs[:, WIN]), outputs[:, BONUS]])


def sigmoid(log_odds: Array) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return chance


def bonus_unit(wild: bool) -> int:
    """With wild cards, bombs are many and multiply by more. A larger unit keeps the outputs near 1."""
    return 4 if wild else 1


def weights_for(wild: bool) -> Weights:
    return load(WILD_WEIGHTS_FILE if wild else WEIGHTS_FILE)


def save(weights: Weights, path: Path) -> None:
    halved = {
        f"{name}.{depth}": layer.astype(np.float16) for name in weights for depth, layer in enumerate(weights[name])
    }
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **halved)
    unfinished.replace(path)


@cache
def load(path: Path) -> Weights:
    weights: dict[str, Layers] = {}
    with np.load(path) as file:
        for key in file.files:
            weights.setdefault(key.partition(".")[0], []).append(file[key].astype(np.float32))
    return weights
