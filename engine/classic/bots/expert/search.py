"""The expert's look-ahead: a race between the network's best moves, in more and more guesses at the unseen cards.

In a guess each seat sees only its own cards, as at a real table, and sometimes makes a close second choice.
Where the play stops, the critic network estimates the result.
"""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from engine.classic.bots.expert.guessing import likely_layouts
from engine.classic.bots.expert.network import (
    BONUS,
    WIN,
    Array,
    Judgement,
    Weights,
    activations,
    bonus_unit,
    expectations,
    judge,
    merits,
    score_per_advantage,
    weights_for,
)
from engine.classic.bots.fast.features import describe_all_hands
from engine.classic.bots.fast.lockstep import Decisions, greatest, make_moves, play_on, results
from engine.classic.bots.fast.packed import WILD, IntRows, Ints
from engine.classic.bots.fast.table import COUNT, DOUBLINGS, LANDLORD, TURN, WILD_RANK
from engine.classic.rules import SEATS

_CONTENDERS: Final = 8
# Playouts are short and telling late in a hand, and long and noisy early. So these go by the cards still held.
_CARDS: Final = (24, 48)
_MARGINS: Final = (3, 0.7)  # in log-odds: a move further behind the network's best is not tried
_GUESSES_FOR_HALF_TRUST: Final = (2, 16)

_BUDGET: Final = 9000
"""Work for one decision. We limit work, not time, so that a seed gives the same move on a slow machine."""
_WORK_PER_POSITION: Final = 3  # rating a move is 1
_MOST_GUESSES: Final = 96
_PLAYOUTS_PER_HEAT: Final = 48

_DECISIONS: Final = 10  # by any seat, in each playout
_WIDEST: Final = 8  # candidates in a playout; the best move is among this many 39 times in 40
_TEMPERATURE: Final = 0.07  # in log-odds; without it, a move could win on one quirk of the network

_MOST_TRUST: Final = 0.9  # in the playouts; the rest goes to the network's own estimate
_ERRORS_BEHIND: Final = 1.6  # a move drops out unless so many standard errors would put it ahead...
_WORTH_FINDING: Final = 0.02  # ...by this much, in log-odds
_UNSEEN_SURPRISE: Final = 0.7  # the error allows for one more guess that differs by this much


class Playouts:
    """Tries moves at one table, and counts the work."""

    def __init__(self, table: Ints, greed: float, luck: np.random.Generator) -> None:
        self._table, self._greed, self._luck = table, greed, luck
        self._is_wild = table[WILD_RANK] != WILD
        self.weights, self.work = weights_for(self._is_wild), 0

    def outcomes(self, guesses: IntRows, moves: IntRows) -> Array:
        """By guess and move, for the side that makes it: the expected result as ±1, and the bonus."""
        tables = guesses.repeat(len(moves), axis=0)
        make_moves(tables, np.arange(len(tables)), np.tile(moves, (len(guesses), 1)))
        unfinished = play_on(tables, self._choose, decisions=_DECISIONS, widest=_WIDEST)
        result, score = self._for_the_landlord(tables, unfinished)
        bonus = (score / 2 ** self._table[DOUBLINGS] - result) / bonus_unit(self._is_wild)
        outcomes = np.column_stack([result, bonus]) * (1 if self._table[TURN] == LANDLORD else -1)
        return np.asarray(outcomes.reshape(len(guesses), len(moves), 2), np.float32)

    def _choose(self, decisions: Decisions) -> Ints:
        self.work += len(decisions.moves) + _WORK_PER_POSITION * len(decisions.positions)
        return greedy_moves(decisions, self.weights, self._greed, self._luck)

    def _for_the_landlord(self, tables: IntRows, unfinished: Ints) -> tuple[Array, Array]:
        """By table: the result as ±1, and that multiplied for the bombs and a spring."""
        score = results(tables)
        result, waiting = np.sign(score), tables[unfinished]
        expected = expectations(activations(self.weights["critic"], describe_all_hands(waiting))[-1])
        side = np.where(waiting[:, TURN] == LANDLORD, 1, -1)
        result[unfinished] = side * (2 * expected[:, WIN] - 1)
        bonus = side * bonus_unit(self._is_wild) * expected[:, BONUS]
        score[unfinished] = (result[unfinished] + bonus) * np.exp2(waiting[:, DOUBLINGS])
        return result, score


def greedy_moves(decisions: Decisions, weights: Weights, greed: float, luck: np.random.Generator | None = None) -> Ints:
    """The network's best move in each position, with no look-ahead. With `luck`, it may be a close second."""
    _, positions, moves, owners, firsts = decisions
    worth = merits(judge(weights, positions, moves, owners), owners, greed)
    if luck:
        worth += luck.gumbel(0, _TEMPERATURE, len(worth))
    return greatest(worth, owners, firsts)


def look_ahead(
    table: Ints, position: Array, moves: IntRows, judgement: Judgement, greed: float, luck: np.random.Generator
) -> Array:
    """The judgement's advantages, with those of the best few moves corrected by playouts."""
    (scale,), advantages = score_per_advantage(judgement), judgement.advantages.copy()
    to_merit = np.array([1, greed / scale], np.float32)
    worth = advantages @ to_merit
    cards = table[COUNT : COUNT + SEATS].sum()
    margin, doubt = (np.interp(cards, _CARDS, ends) for ends in (_MARGINS, _GUESSES_FOR_HALF_TRUST))
    racing = np.argsort(-worth, kind="stable")[:_CONTENDERS]
    racing = racing[worth[racing] > worth.max() - margin]
    if len(racing) == 1:
        return advantages
    playouts = Playouts(table, greed, luck)
    guesses = likely_layouts(playouts.weights, table, position, _MOST_GUESSES, luck)
    seen, heats = np.empty((0, len(racing), 2), np.float32), 0
    # Another heat starts only if one of the usual size fits in the budget.
    while len(racing) > 1 and len(seen) < len(guesses) and playouts.work * (heats + 1) <= _BUDGET * heats:
        heat = guesses[len(seen) :][: _PLAYOUTS_PER_HEAT // len(racing)]
        seen, heats = np.vstack([seen, playouts.outcomes(heat, moves[racing]) / (scale, 1)]), heats + 1
        trust = _MOST_TRUST * len(seen) / (len(seen) + doubt)
        estimates = trust * seen.mean(axis=0) + (1 - trust) * judgement.advantages[racing]
        # The last leader keeps its value, so that the moves that have dropped out stay behind.
        leader = (advantages[racing] @ to_merit).argmax()
        advantages[racing] = estimates - estimates[leader] + advantages[racing[leader]]
        is_hopeful = _may_be_best(estimates @ to_merit, seen @ to_merit, trust)
        racing, seen = racing[is_hopeful], seen[:, is_hopeful]
    return advantages


def _may_be_best(worth: Array, seen: Array, trust: float) -> NDArray[np.bool_]:
    """By move. `seen` is its merit in each guess so far."""
    leader, guesses = worth.argmax(), len(seen)
    errors = trust * np.sqrt((seen - seen[:, [leader]]).var(axis=0) / guesses + (_UNSEEN_SURPRISE / guesses) ** 2)
    is_hopeful: NDArray[np.bool_] = worth + _ERRORS_BEHIND * errors > worth[leader] + _WORTH_FINDING
    is_hopeful[leader] = True
    return is_hopeful
