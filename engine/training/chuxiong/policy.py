"""Training the expert's six networks from nothing, by self-play and policy gradient."""

from math import exp
from typing import Annotated, Final

import numpy as np
from tqdm import trange

from engine.chuxiong.auction import BID_STEP, HIGHEST_BID
from engine.chuxiong.bots.fast.cards import packed
from engine.chuxiong.bots.fast.compiling import Floats, Records, blank, entry, kernel, layout
from engine.chuxiong.bots.fast.features import MOVE_FEATURES, POSITION_FEATURES
from engine.chuxiong.bots.fast.policy import (
    FARMERS_NETWORKS,
    HIDDEN,
    NETWORKS,
    RatedMoves,
    best_trump,
    networks_from,
    opening_move,
    think,
)
from engine.chuxiong.bots.fast.position import ASIDE, BURYING, NAMING, OVER, SPRING_BID, Position
from engine.chuxiong.bots.fast.reading import opening
from engine.chuxiong.bots.fast.referee import apply, payout
from engine.chuxiong.rules import PACK, ChuxiongRules, Payouts
from engine.training.descent import Learner, new_layers

FEATURES: Final = POSITION_FEATURES + MOVE_FEATURES
_DEALS: Final = 64
_REPEATS: Final = 8  # plays of each deal; a hand's reward is compared with the others of its deal
HANDS: Final = _DEALS * _REPEATS

_MOST_ROWS: Final = HANDS * 200
_A_POINT: Final = 0.004  # the reward for a point, in stakes, so that getting nearer to the next row counts
_OVERBIDS: Final = (0, 0, 0, 0, 1, 1, 2)
_SPRING_STRENGTH: Final = 50  # with this many points above the lowest bid, one hand in three bids spring
# A spring pays less than at a table, or those few hands would dominate the gradient.
_OPENINGS: Final = [opening(ChuxiongRules(players=players, payouts=Payouts(bid_spring=3)), 0) for players in (3, 4, 5)]
_PACK: Final = np.array([packed([card]) for card in PACK])

_RATE: Final = 0.008
_ENTROPY_BONUS: Final = 0.03  # stakes for each nat of entropy, so that the policy keeps trying other moves


class Log:
    """One network's decisions, with a row for each move that it weighed."""

    length: int
    rows: Annotated[Floats, _MOST_ROWS, FEATURES]
    chances: Annotated[Floats, _MOST_ROWS]
    surprises: Annotated[Floats, _MOST_ROWS]  # minus the log of the chance, less its mean over the decision
    chosen: Annotated[Floats, _MOST_ROWS]
    hands: Annotated[Floats, _MOST_ROWS]


class SelfPlay:
    """The policy plays hands against itself, sampling its moves, and every decision is logged."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._logs = np.zeros(NETWORKS, layout(Log))
        self.logs: list[Log] = [self._logs[network] for network in range(NETWORKS)]

    def play(self, networks: Records) -> Floats:
        """Fills `logs`, and returns what each repeat of each deal was worth to the landlord."""
        hands = np.array([self._dealt() for _ in range(_DEALS)], layout(Position)).repeat(_REPEATS)
        rewards = np.zeros(HANDS, np.float32)
        self._logs["length"] = 0
        dice = self._random.random((HANDS, len(PACK) + ASIDE), np.float32)
        _play(hands, networks, dice, self._logs, rewards, blank(RatedMoves))
        return rewards.reshape(_DEALS, _REPEATS)

    def _dealt(self) -> Position:
        """A new deal, played up to the burial, with some bids bolder than the normal bot's."""
        position: Position = np.array([_OPENINGS[self._random.integers(len(_OPENINGS))]], layout(Position))[0]
        hands, kitty = np.split(self._random.permutation(_PACK), [position.players * position.hand_size])
        position.piles[: position.players] = hands.reshape(position.players, -1).sum(axis=1)
        position.piles[ASIDE] = kitty.sum()
        _hold_auction(position, self._random.choice(_OVERBIDS), self._random.integers(3) == 0)
        return position


@entry
def _hold_auction(position: Position, overbid: int, dares: bool) -> None:
    while position.phase < BURYING:
        if position.phase == NAMING:
            position.bid = min(HIGHEST_BID, position.bid + overbid * BID_STEP)
            _, good_for = best_trump(position.piles[position.actor], position.players)
            if dares and good_for >= position.lowest_bid + _SPRING_STRENGTH:
                position.bid, position.spring = SPRING_BID, True
        apply(position, opening_move(position))


@entry
def _play(hands: Records, networks: Records, dice: Floats, logs: Records, rewards: Floats, rated: RatedMoves) -> None:
    for number in range(len(hands)):
        position: Position = hands[number]
        turn = 0
        while position.phase != OVER:
            move = think(position, networks, rated)
            if rated.length > 1:
                move = _drawn(rated, dice[number, turn], logs[rated.network], number)
            apply(position, move)
            turn += 1
        rewards[number] = payout(position) + _A_POINT * position.points * (not position.spring)


@kernel
def _drawn(rated: RatedMoves, die: float, log: Log, hand: int) -> int:
    top = max(rated.ratings[: rated.length])
    total = mean = 0.0
    for index in range(rated.length):
        weight = exp(rated.ratings[index] - top)
        total += weight
        mean += weight * rated.ratings[index]
    move = -1
    for index in range(rated.length):
        row = log.length + index
        for feature in range(POSITION_FEATURES):
            log.rows[row, feature] = rated.position_row[feature]
        for feature in range(MOVE_FEATURES):
            log.rows[row, POSITION_FEATURES + feature] = rated.move_rows[index, feature]
        log.chances[row] = exp(rated.ratings[index] - top) / total
        die -= log.chances[row]
        log.chosen[row] = move < 0 and (die < 0 or index == rated.length - 1)
        log.surprises[row], log.hands[row] = mean / total - rated.ratings[index], hand
        if log.chosen[row]:
            move = rated.moves[index]
    log.length += rated.length
    return move


class _NetworkTrainer:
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
        gains += _ENTROPY_BONUS * (0.3 + remaining) * log.chances[used] * log.surprises[used]
        self._learner.learn([rows, hidden], -gains[:, None] / HANDS, _RATE * remaining)


def trained(steps: int, seed: int) -> Floats:
    random = np.random.default_rng(seed)
    table = SelfPlay(random)
    table.play(networks_from(np.zeros((NETWORKS, FEATURES + 2, HIDDEN), np.float32)))
    trainers = [_NetworkTrainer(random, log.rows[: log.length]) for log in table.logs]
    for step in trange(steps, desc="self-play", unit="hand", unit_scale=HANDS):
        rewards = table.play(networks_from(np.stack([trainer.weights() for trainer in trainers])))
        advantages = (rewards - rewards.mean(axis=1, keepdims=True)).ravel()
        for network, (trainer, log) in enumerate(zip(trainers, table.logs, strict=True)):
            trainer.learn(log, -advantages if network < FARMERS_NETWORKS else advantages, 1 - step / steps)
    return np.stack([trainer.weights() for trainer in trainers])
