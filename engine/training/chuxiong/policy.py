"""Training the expert's six networks from nothing, by policy gradient, on all three table sizes at once."""

from typing import Final

import numpy as np
from tqdm import trange

from engine.chuxiong.bots.fast.compiling import Floats
from engine.chuxiong.bots.fast.policy import FARMERS_NETWORKS, HIDDEN, NETWORKS, networks_from
from engine.training.chuxiong.selfplay import FEATURES, HANDS, Log, SelfPlay
from engine.training.descent import Learner, new_layers

_RATE: Final = 0.008
_CURIOSITY: Final = 0.03
"""Stakes for each nat of a decision's entropy, so that the policy keeps trying other moves."""


class _Student:
    """A network that learns on standardised features, and is played with the standardising folded in."""

    def __init__(self, random: np.random.Generator, sample: Floats) -> None:
        self._learner = Learner(new_layers(random, FEATURES, HIDDEN, 1))
        self._mean, self._scale = sample.mean(axis=0), 1 / np.maximum(sample.std(axis=0), np.float32(0.3))

    def weights(self) -> Floats:
        first, last = self._learner.layers
        scaled = first[:-1] * self._scale[:, None]
        return np.vstack([scaled, first[-1] - self._mean @ scaled, last[:-1].T])

    def learn(self, log: Log, advantages: Floats, remaining: float) -> None:
        used = slice(log.length)
        rows, first = (log.rows[used] - self._mean) * self._scale, self._learner.layers[0]
        hidden = np.maximum(rows @ first[:-1] + first[-1], 0)
        gains = advantages[log.hands[used].astype(int)] * (log.chosen[used] - log.chances[used])
        gains += _CURIOSITY * (0.3 + remaining) * log.chances[used] * log.surprises[used]
        self._learner.learn([rows, hidden], -gains[:, None] / HANDS, _RATE * remaining)


def trained(steps: int, seed: int) -> Floats:
    random = np.random.default_rng(seed)
    table = SelfPlay(random)
    table.play(networks_from(np.zeros((NETWORKS, FEATURES + 2, HIDDEN), np.float32)))
    students = [_Student(random, log.rows[: log.length]) for log in table.logs]
    for step in trange(steps, desc="self-play", unit="hand", unit_scale=HANDS):
        rewards = table.play(networks_from(np.stack([student.weights() for student in students])))
        advantages = (rewards - rewards.mean(axis=1, keepdims=True)).ravel()
        for network, (student, log) in enumerate(zip(students, table.logs, strict=True)):
            student.learn(log, -advantages if network < FARMERS_NETWORKS else advantages, 1 - step / steps)
    return np.stack([student.weights() for student in students])
