"""The expert in the play: the network scores a few candidate moves, and a look-ahead checks the best of them.

The look-ahead plays each move a few turns further, in many guesses at the unseen cards. In a guess each seat sees
only its own cards, as at a real table. Where the play stops, the critic network estimates the result.
"""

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
    score_per_advantage,
    sigmoid,
)
from engine.classic.bots.fast.features import MOVE_FEATURES, POSITION_FEATURES, describe, describe_all_hands
from engine.classic.bots.fast.guesses import guessed
from engine.classic.bots.fast.lockstep import Decisions, greatest, make_moves, play_on, results
from engine.classic.bots.fast.moves import CARDS, MOST_MOVES, move_of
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
    new_table,
)
from engine.classic.dealing import pack_for
from engine.classic.endgame.certain import THOROUGH, Seat, Win
from engine.classic.ranks import pick, ranks_of
from engine.classic.rules import SEATS
from engine.classic.shapes import read
from engine.classic.view import ClassicView
from engine.game import Estimate

_PLAYOUTS: Final = 72  # shared among the moves
_DECISIONS: Final = 7  # by any seat, in each playout
_WIDEST: Final = 8  # candidates in a playout; the best move is among this many 39 times in 40

GREED: Final = 0.7  # from 0 (play only to win) to 1 (play for the expected score)

_CONTENDERS: Final = 3
_MARGIN: Final = 1  # in log-odds: a move further behind the best is not checked
_LOOK_AHEAD_WEIGHT: Final = 0.8  # the weight of the look-ahead; the rest goes to the network's own estimate

# The forecast is learnt from play without mistakes or look-ahead. Look-ahead helps two farmers more than a landlord.
# These correct its log-odds. They are a logistic fit to games like those of the calibration benchmark, on other deals.
_CONFIDENCE: Final = 0.89
_FARMERS_GAIN: Final = 0.18


def choose(view: ClassicView, random: Random) -> ClassicAction:
    table = table_of(view)
    moves = _candidates(table)
    if len(moves) == 1:
        return _action(view, moves[0, CARDS])
    best, _ = _decide(view, table, moves, random)
    return _action(view, moves[best, CARDS])


def choose_without_look_ahead(view: ClassicView) -> ClassicAction:
    table = table_of(view)
    moves = _candidates(table)
    owners = np.zeros(len(moves), np.int64)
    worth = merits(judge(load(), *_described(table, moves), owners), owners, _greed(view))
    return _action(view, moves[worth.argmax(), CARDS])


def weigh(view: ClassicView, played: ClassicAction, random: Random) -> Verdict:
    """The network's verdict, corrected by what can be proved, as the expert's own moves are."""
    assert isinstance(played, Play | Pass)
    (action, after_best), after_played = _by_the_network(view, played, random)
    seat = Seat(view)
    win = seat.proved_win(THOROUGH.steps)
    if win is None:
        return Verdict(Option(seat.checked(action, THOROUGH), after_best), after_played)
    after_best = _after_a_win(view, win)
    if also := seat.proved_win(THOROUGH.steps, only=played):
        after_played = _after_a_win(view, also)
    after_played = Estimate(after_played.chance, min(after_played.score, after_best.score))
    return Verdict(Option(win.action, after_best), after_played)


def _after_a_win(view: ClassicView, win: Win) -> Estimate:
    multiplier = view.multiplier << win.doublings
    return Estimate(1, _stakes(view) * min(multiplier, view.rules.cap or multiplier))


def _by_the_network(view: ClassicView, played: ClassicAction, random: Random) -> Verdict:
    table = table_of(view)
    moves = _candidates(table)
    best, advantages = _decide(view, table, moves, random)
    asked = _move(played.cards if isinstance(played, Play) else ())
    offered = advantages[moves[:, CARDS] == asked[CARDS]]
    advantage = offered[0] if len(offered) else _advantage(table, asked)
    # The value of a position is that of its best move. The network knows too little about a move that is not a
    # candidate, so such a move is never rated above the best.
    loss = advantage - advantages[best] if len(offered) else np.minimum(advantage - advantages[best], 0)
    position, _ = _described(table, moves[:0])
    (value,) = activations(load()["forecast"], position)[-1]
    after_best = _estimate(view, value)
    after_played = _estimate(view, value + loss * (SHRINKAGE, 1))
    return Verdict(Option(_action(view, moves[best, CARDS]), after_best), after_played)


def table_of(view: ClassicView) -> Ints:
    """The table as the seat knows it. All the unseen cards are stored in the next seat's hand."""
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


def _advantage(table: Ints, move: Sequence[int]) -> Array:
    advantage: Array = judge(load(), *_described(table, np.array([move])), np.zeros(1, np.int64)).advantages[0]
    return advantage


def _greed(view: ClassicView) -> float:
    return 0 if view.multiplier == view.rules.cap else GREED


def _decide(view: ClassicView, table: Ints, moves: IntRows, random: Random) -> tuple[int, Array]:
    """The best move, and the advantages as corrected by the look-ahead."""
    greed = _greed(view)
    owners, (position, rows) = np.zeros(len(moves), np.int64), _described(table, moves)
    judgement = judge(load(), position, rows, owners)
    worth = merits(judgement, owners, greed)
    contenders = np.argsort(-worth, kind="stable")[:_CONTENDERS]
    contenders = contenders[worth[contenders] > worth.max() - _MARGIN]
    if len(contenders) > 1:
        seen = look_ahead(table, position, moves[contenders], greed, random)
        seen[:, WIN] /= score_per_advantage(judgement)
        surprises = seen - judgement.advantages[contenders]
        judgement.advantages[contenders] += _LOOK_AHEAD_WEIGHT * (surprises - surprises.mean(axis=0))
    return int(merits(judgement, owners, greed).argmax()), judgement.advantages


def look_ahead(table: Ints, position: Array, moves: IntRows, greed: float, random: Random) -> Array:
    """By move, for the side that makes it: the expected result as ±1, and the bonus."""
    (logits,) = activations(load()["guess"], position)[-1]
    luck = np.random.default_rng(random.getrandbits(64)).random((_PLAYOUTS // len(moves), RANKS), np.float32)
    tables = np.repeat(guessed(table, logits, luck), len(moves), axis=0)
    make_moves(tables, np.arange(len(tables)), np.tile(moves, (len(luck), 1)))

    unfinished = play_on(tables, partial(greedy_moves, greed=greed), decisions=_DECISIONS, widest=_WIDEST)
    result, score = _for_the_landlord(tables, unfinished)
    outcomes = np.column_stack([result, score / 2 ** table[BOMBS] - result]) * (1 if table[TURN] == LANDLORD else -1)
    means: Array = outcomes.reshape(len(luck), len(moves), 2).mean(axis=0, dtype=np.float32)
    return means


def greedy_moves(decisions: Decisions, greed: float) -> Ints:
    """The network's best move in each position, with no look-ahead."""
    _, positions, moves, owners, firsts = decisions
    return greatest(merits(judge(load(), positions, moves, owners), owners, greed), owners, firsts)


def _for_the_landlord(tables: IntRows, unfinished: Ints) -> tuple[Array, Array]:
    """By table: the result as ±1, and that doubled for each bomb and a spring."""
    score = results(tables)
    result, waiting = np.sign(score), tables[unfinished]
    expected = expectations(activations(load()["critic"], describe_all_hands(waiting))[-1])
    side = np.where(waiting[:, TURN] == LANDLORD, 1, -1)
    result[unfinished] = side * (2 * expected[:, WIN] - 1)
    score[unfinished] = (result[unfinished] + side * expected[:, BONUS]) * np.exp2(waiting[:, BOMBS])
    return result, score


def _estimate(view: ClassicView, outputs: Array) -> Estimate:
    assert view.seat is not None
    gain = -_FARMERS_GAIN if view.seat == view.landlord else _FARMERS_GAIN
    chance, bonus = float(sigmoid(_CONFIDENCE * outputs + gain)[WIN]), float(outputs[BONUS])
    if view.rules.cap:
        room = view.rules.cap / view.multiplier - 1
        bonus = min(max(bonus, (chance - 1) * room), chance * room)
    return Estimate(chance, _stakes(view) * view.multiplier * (2 * chance - 1 + bonus))


def _stakes(view: ClassicView) -> int:
    """What the seat wins or loses, before bombs and a spring."""
    assert view.seat is not None
    return view.bid * (sum(view.factors) - 1 if view.seat == view.landlord else view.factors[view.seat])


def _action(view: ClassicView, cards: int) -> ClassicAction:
    return Play(pick(view.hand, unpack(int(cards)))) if cards else Pass()


@lru_cache(maxsize=1024)
def _move(cards: Cards) -> tuple[int, int]:
    return move_of(read(cards) if cards else None)


@lru_cache(maxsize=64)
def _packed(cards: Cards) -> int:
    return pack(ranks_of(cards))
