"""The expert in the play: the network scores a few candidate moves, and looking ahead checks the best."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random
from typing import Final

import numpy as np

from engine.cards import Cards
from engine.classic.actions import ClassicAction, Pass, Play
from engine.classic.bots.expert.network import (
    BONUS,
    SHRINKAGE,
    WIN,
    Array,
    Option,
    Verdict,
    activations,
    expectations,
    judge,
    load,
    merits,
    score_per_edge,
    sigmoid,
)
from engine.classic.bots.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe, describe_openly
from engine.classic.bots.fast.guesses import guessed
from engine.classic.bots.fast.lockstep import Decisions, greatest, make_moves, play_on, results
from engine.classic.bots.fast.moves import CARDS, CODE, MOST_MOVES, is_bomb, move_of
from engine.classic.bots.fast.packed import RANKS, IntRows, Ints, pack, unpack
from engine.classic.bots.fast.plans import candidates
from engine.classic.bots.fast.table import (
    BOMBS,
    COUNT,
    HAND,
    KNOWN,
    LANDLORD,
    PLAYED,
    TURN,
    make_move,
    may_spring,
    new_table,
)
from engine.classic.dealing import pack_for
from engine.classic.ranks import pick, ranks_of
from engine.classic.rules import SEATS
from engine.classic.shapes import read
from engine.classic.view import ClassicView
from engine.game import Estimate

_PLAYOUTS: Final = 72  # shared among the moves
_DECISIONS: Final = 7  # by any seat, in each playout
_WIDEST: Final = 8  # the best move is among so many candidates 39 times in 40

GREED: Final = 0.7

_CONTENDERS: Final = 3
_MARGIN: Final = 1  # in log-odds: a move further behind the best is no contender
_TRUST: Final = 0.8  # in looking ahead, against the network's first impression

# The forecast is learnt from play with no slips and no looking ahead, which helps two farmers more than one landlord.
# These correct its log-odds. They are a logistic fit to games like those of the calibration benchmark, on other deals.
_CONFIDENCE: Final = 0.89
_FARMERS_GAIN: Final = 0.18


# WAS: Checking the network's best few moves: each is played a little way on in many guesses at the unseen cards.
# WAS: In a guess every seat sees only its own cards, as at a real table, and where the play stops the critic judges it.


def foreseen(table: Ints, position: Array, moves: IntRows, greed: float, random: Random) -> Array:
    """By move, for the side that makes it: the expected result as ±1, and the bonus."""
    (leanings,) = activations(load()["guess"], position)[-1]
    luck = np.random.default_rng(random.getrandbits(64)).random((_PLAYOUTS // len(moves), RANKS), np.float32)
    tables = np.repeat(guessed(table, leanings, luck), len(moves), axis=0)
    make_moves(tables, np.arange(len(tables)), np.tile(moves, (len(luck), 1)))

    unfinished = play_on(tables, partial(at_a_glance, greed=greed), decisions=_DECISIONS, widest=_WIDEST)
    result, score = _for_the_landlord(tables, unfinished)
    outcomes = np.column_stack([result, score / 2 ** table[BOMBS] - result]) * (1 if table[TURN] == LANDLORD else -1)
    means: Array = outcomes.reshape(len(luck), len(moves), 2).mean(axis=0, dtype=np.float32)
    return means


def at_a_glance(decisions: Decisions, greed: float) -> Ints:
    """The network's own choices."""
    _, positions, moves, owners, firsts = decisions
    return greatest(merits(judge(load(), positions, moves, owners), owners, greed), owners, firsts)


def _for_the_landlord(tables: IntRows, unfinished: Ints) -> tuple[Array, Array]:
    """By table: the result as ±1, and that doubled for each bomb and a spring."""
    score = results(tables)
    result, waiting = np.sign(score), tables[unfinished]
    expected = expectations(activations(load()["critic"], describe_openly(waiting))[-1])
    side = np.where(waiting[:, TURN] == LANDLORD, 1, -1)
    result[unfinished] = side * (2 * expected[:, WIN] - 1)
    score[unfinished] = (result[unfinished] + side * expected[:, BONUS]) * np.exp2(waiting[:, BOMBS])
    return result, score


"""How far the expert seeks the score (1) and not just the win (0)."""


def choose(view: ClassicView, random: Random) -> ClassicAction:
    table = table_of(view)
    moves = _candidates(table)
    if len(moves) == 1:
        return _action(view, moves[0, CARDS])
    best, _ = _decide(view, table, moves, random)
    return _action(view, moves[best, CARDS])


def weigh(view: ClassicView, played: ClassicAction, random: Random) -> Verdict:
    table = table_of(view)
    moves = _candidates(table)
    best, edges = _decide(view, table, moves, random)
    asked = _move(played.cards if isinstance(played, Play) else ())
    offered = edges[moves[:, CARDS] == asked[CARDS]]
    edge = offered[0] if len(offered) else _edge(table, asked)
    # The value of a position is that of its best move. Of one outside the candidates the network knows too little
    # to rate it higher.
    loss = edge - edges[best] if len(offered) else np.minimum(edge - edges[best], 0)
    position, _ = _described(table, moves[:0])
    (value,) = activations(load()["forecast"], position)[-1]
    after_best = _estimate(view, table, moves[best].tolist(), value)
    after_played = _estimate(view, table, asked, value + loss * (SHRINKAGE, 1))
    return Verdict(Option(_action(view, moves[best, CARDS]), after_best), after_played)


def table_of(view: ClassicView) -> Ints:
    """The table as the seat knows it. The next seat stands in for both others, and holds all the unseen cards."""
    assert view.seat is not None
    assert view.landlord is not None
    rules = view.rules
    table = new_table(
        (0,) * SEATS,
        _packed(view.kitty or ()),
        bid=view.bid,
        speed=rules.mode == "speed",
        rocket_kickers=rules.rocket_kickers,
    )
    if view.swap and view.swap.direction:
        table[KNOWN + (view.seat + view.swap.direction - view.landlord) % SEATS] += _packed(view.swap.given)
    for move in view.moves:
        make_move(table, *_move(move.cards))
    hand = _packed(view.hand)
    unseen = _packed(pack_for(rules)) - hand - table[PLAYED : PLAYED + SEATS].sum()
    for step, cards in enumerate((hand, unseen, 0)):
        seat = (table[TURN] + step) % SEATS
        table[HAND + seat], table[COUNT + seat] = cards, view.counts[(view.seat + step) % SEATS]
    return table


def _candidates(table: Ints) -> IntRows:
    moves = np.empty((MOST_MOVES, 2), np.int64)
    return moves[: candidates(table, moves)]


def _described(table: Ints, moves: IntRows) -> tuple[Array, Array]:
    position, rows = np.empty((1, POSITION_FEATURES), np.float32), np.empty((len(moves), MOVE_FEATURES), np.float32)
    describe(table, moves, position[0], rows)
    return position, rows


def _edge(table: Ints, move: Sequence[int]) -> Array:
    edge: Array = judge(load(), *_described(table, np.array([move])), np.zeros(1, np.int64)).edges[0]
    return edge


def _decide(view: ClassicView, table: Ints, moves: IntRows, random: Random) -> tuple[int, Array]:
    """The best move, and the edges as looking ahead has corrected them."""
    greed = 0 if view.multiplier == view.rules.cap else GREED
    owners, (position, rows) = np.zeros(len(moves), np.int64), _described(table, moves)
    judgement = judge(load(), position, rows, owners)
    worth = merits(judgement, owners, greed)
    contenders = np.argsort(-worth, kind="stable")[:_CONTENDERS]
    contenders = contenders[worth[contenders] > worth.max() - _MARGIN]
    if len(contenders) > 1:
        seen = foreseen(table, position, moves[contenders], greed, random)
        seen[:, WIN] /= score_per_edge(judgement)
        surprises = seen - judgement.edges[contenders]
        judgement.edges[contenders] += _TRUST * (surprises - surprises.mean(axis=0))
    return int(merits(judgement, owners, greed).argmax()), judgement.edges


def _estimate(view: ClassicView, table: Ints, move: Sequence[int], outputs: Array) -> Estimate:
    assert view.seat is not None
    gain = -_FARMERS_GAIN if view.seat == view.landlord else _FARMERS_GAIN
    chance, bonus = float(sigmoid(_CONFIDENCE * outputs + gain)[WIN]), float(outputs[BONUS])
    if move[CARDS] == table[HAND + table[TURN]]:
        chance, bonus = 1.0, 2.0 ** (is_bomb(move[CODE]) + may_spring(table, table[TURN])) - 1
    if view.rules.cap:
        room = view.rules.cap / view.multiplier - 1
        bonus = min(max(bonus, (chance - 1) * room), chance * room)
    payers = sum(view.factors) - 1 if view.seat == view.landlord else view.factors[view.seat]
    return Estimate(chance, payers * view.bid * view.multiplier * (2 * chance - 1 + bonus))


def _action(view: ClassicView, cards: int) -> ClassicAction:
    return Play(pick(view.hand, unpack(int(cards)))) if cards else Pass()


@lru_cache(maxsize=1024)
def _move(cards: Cards) -> tuple[int, int]:
    return move_of(read(cards) if cards else None)


@lru_cache(maxsize=64)
def _packed(cards: Cards) -> int:
    return pack(ranks_of(cards))
