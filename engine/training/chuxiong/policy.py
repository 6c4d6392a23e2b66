"""Training the expert's networks from nothing, by policy gradient: first for all sizes of table, then for each."""

from copy import deepcopy
from typing import Final

import numpy as np
from tqdm import tqdm

from engine.chuxiong.bots.fast.compiling import Floats, Records
from engine.chuxiong.bots.fast.network import HIDDEN
from engine.chuxiong.bots.fast.policy import CALL, NETWORKS, networks_from
from engine.chuxiong.bots.fast.position import ASIDE, SPRING_BID
from engine.training.chuxiong.selfplay import AUCTIONS, DEALS, FEATURES, HANDS, PLAYINGS, Log, SelfPlay, Size
from engine.training.descent import Learner, new_layers

SIZES: Final[tuple[Size, ...]] = (3, 4, 5)
_SHARED: Final = 0.4  # the share of the steps that are for all sizes
_RATE: Final = 0.005
_ENTROPY_BONUS: Final = 0.03  # stakes for each nat of entropy, so that the policy keeps trying other moves
_A_POINT: Final = 0.004  # stakes for each point short of the bid, so that getting nearer counts
_LEAST_KEPT: Final = 0.1  # the share of the unremarkable hands that are learned from
_A_STAKE_IN_THE_AUCTION: Final = 0.4  # its results vary more, so it needs more entropy


class _NetworkTrainer:
    """A network that learns on standardised features, and is played with the standardising folded in."""

    def __init__(self, random: np.random.Generator, sample: Floats) -> None:
        self._learner = Learner(new_layers(random, FEATURES, HIDDEN, 1))
        self._mean, self._scale = sample.mean(axis=0), 1 / np.maximum(sample.std(axis=0), np.float32(0.3))

    def weights(self) -> Floats:
        first, last = self._learner.layers
        scaled = first[:-1] * self._scale[:, None]
        return np.vstack([scaled, first[-1] - self._mean @ scaled, last[:-1].T])

    def learn(self, log: Log, advantages: Floats, weights: Floats, remaining: float) -> None:
        """`advantages` are by hand and seat, and `weights` by hand."""
        used = np.flatnonzero(weights[log.hands[: log.length].astype(int)])
        hands, rows, first = log.hands[used].astype(int), log.rows.take(used, axis=0), self._learner.layers[0]
        rows -= self._mean
        rows *= self._scale
        hidden = rows @ first[:-1]
        hidden += first[-1]
        np.maximum(hidden, 0, out=hidden)
        gains = advantages[hands, log.seats[used].astype(int)] * (log.chosen[used] - log.chances[used])
        gains += _ENTROPY_BONUS * (0.3 + remaining) * log.chances[used] * log.surprises[used]
        self._learner.learn([rows, hidden], -(gains * weights[hands])[:, None] / HANDS, _RATE * remaining)


def trained(steps: int, seed: int) -> Floats:
    """The weights, by size of table and by network."""
    random = np.random.default_rng(seed)
    table = SelfPlay(random, SIZES)
    table.play(networks_from(np.zeros((NETWORKS, FEATURES + 2, HIDDEN), np.float32)))
    shared = [_NetworkTrainer(random, log.rows[: log.length]) for log in table.logs]
    each = round(steps * (1 - _SHARED) / len(SIZES))
    schedule = np.linspace(1, 0, steps - (len(SIZES) - 1) * each, endpoint=False).tolist()
    _train(shared, table, schedule[:-each], "all sizes")
    return np.stack(
        [
            _train(deepcopy(shared), SelfPlay(random, (players,)), schedule[-each:], f"{players} players")
            for players in SIZES
        ]
    )


def _train(trainers: list[_NetworkTrainer], table: SelfPlay, schedule: list[float], name: str) -> Floats:
    """For each step, `schedule` has the share of the training that remains."""
    for remaining in tqdm(schedule, desc=name, unit="hand", unit_scale=HANDS):
        ends, payouts = table.play(networks_from(_weights(trainers)))
        in_auction, in_play = _advantages(ends, payouts, remaining)
        sampled = _sampled(in_play, table.random)
        for network, (trainer, log) in enumerate(zip(trainers, table.logs, strict=True)):
            if network == CALL:
                trainer.learn(log, in_auction, np.ones(HANDS, np.float32), remaining)
            else:
                trainer.learn(log, in_play, sampled, remaining)
    return _weights(trainers)


def _weights(trainers: list[_NetworkTrainer]) -> Floats:
    return np.stack([trainer.weights() for trainer in trainers])


def _advantages(ends: Records, payouts: Floats, remaining: float) -> tuple[Floats, Floats]:
    """By hand and seat: how much better its auction went than the deal's others, and its play than the auction's."""
    is_landlord = ends["landlord"][:, None] == np.arange(ASIDE)
    scores = payouts[:, None] * np.where(is_landlord, ends["players"][:, None] - 1, -1)
    by_auction = scores.reshape(DEALS, AUCTIONS, PLAYINGS, -1).mean(axis=2)
    in_auction = _A_STAKE_IN_THE_AUCTION * _centred(by_auction).repeat(PLAYINGS, axis=0)
    short = np.maximum(ends["bid"] - ends["points"], 0) * (ends["bid"] != SPRING_BID)
    rewards = (payouts - _A_POINT * remaining * short)[:, None] * np.where(is_landlord, 1, -1)
    return in_auction, _centred(rewards.reshape(-1, PLAYINGS, ASIDE))


def _sampled(advantages: Floats, random: np.random.Generator) -> Floats:
    """A weight for each hand, whose mean is 1. Most hands that went as usual get 0, since they teach little."""
    chances = np.clip(np.abs(advantages[:, 0]), _LEAST_KEPT, 1)
    return np.asarray((random.random(HANDS) < chances) / chances, np.float32)


def _centred(groups: Floats) -> Floats:
    """Each row of each group, less the mean of the group's other rows."""
    size = groups.shape[1]
    centred = (groups - groups.mean(axis=1, keepdims=True)) * size / (size - 1)
    return np.asarray(centred.reshape(-1, ASIDE), np.float32)
