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
    Thought,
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
_REPEATS: Final = 8
HANDS: Final = _DEALS * _REPEATS

_MOST_ROWS: Final = HANDS * 200
_A_POINT: Final = 0.004
_OVERBIDS: Final = (0, 0, 0, 0, 1, 1, 2)
_SPRING_STRENGTH: Final = 50
# A spring pays less than at a table, or its few hands would drown the rest.
_OPENINGS: Final = [opening(ChuxiongRules(players=players, payouts=Payouts(bid_spring=3)), 0) for players in (3, 4, 5)]
_PACK: Final = np.array([packed([card]) for card in PACK])

_RATE: Final = 0.008
_CURIOSITY: Final = 0.03


# WAS: Hands that the policy plays against itself, choosing by chance, with every decision written down.


"""How often a deal is played. A hand is judged against the others of its deal."""
"""In stakes: among hands that pay the same, more points are a step towards the next row."""
"""Points above the lowest bid, from which one hand in three is played as a spring."""


class Log:
    """One network's decisions, with a row for each move that it weighed."""

    length: int
    rows: Annotated[Floats, _MOST_ROWS, FEATURES]
    chances: Annotated[Floats, _MOST_ROWS]
    surprises: Annotated[Floats, _MOST_ROWS]  # minus the log of the chance, less its mean over the decision
    chosen: Annotated[Floats, _MOST_ROWS]
    hands: Annotated[Floats, _MOST_ROWS]


class SelfPlay:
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
        _play(hands, networks, dice, self._logs, rewards, blank(Thought))
        return rewards.reshape(_DEALS, _REPEATS)

    def _dealt(self) -> Position:
        """Up to the burial, with some bids bolder than the normal bot's."""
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
def _play(hands: Records, networks: Records, dice: Floats, logs: Records, rewards: Floats, thought: Thought) -> None:
    for number in range(len(hands)):
        position: Position = hands[number]
        turn = 0
        while position.phase != OVER:
            move = think(position, networks, thought)
            if thought.length > 1:
                move = _drawn(thought, dice[number, turn], logs[thought.network], number)
            apply(position, move)
            turn += 1
        rewards[number] = payout(position) + _A_POINT * position.points * (not position.spring)


@kernel
def _drawn(thought: Thought, die: float, log: Log, hand: int) -> int:
    top = max(thought.ratings[: thought.length])
    total = mean = 0.0
    for index in range(thought.length):
        weight = exp(thought.ratings[index] - top)
        total += weight
        mean += weight * thought.ratings[index]
    move = -1
    for index in range(thought.length):
        row = log.length + index
        for feature in range(POSITION_FEATURES):
            log.rows[row, feature] = thought.position_row[feature]
        for feature in range(MOVE_FEATURES):
            log.rows[row, POSITION_FEATURES + feature] = thought.move_rows[index, feature]
        log.chances[row] = exp(thought.ratings[index] - top) / total
        die -= log.chances[row]
        log.chosen[row] = move < 0 and (die < 0 or index == thought.length - 1)
        log.surprises[row], log.hands[row] = mean / total - thought.ratings[index], hand
        if log.chosen[row]:
            move = thought.moves[index]
    log.length += thought.length
    return move


# WAS: Training the expert's six networks from nothing, by policy gradient, on all three table sizes at once.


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
