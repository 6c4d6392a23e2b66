"""Random deals, a round of self-play on them, and what each decision turned out to be worth."""

from math import ceil
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.classic.bots.expert.network import Array, Weights, activations, bonus_unit, expectations, judge, merits
from engine.classic.bots.fast.features import describe_all_hands
from engine.classic.bots.fast.lockstep import Decisions, greatest, play_out, results
from engine.classic.bots.fast.packed import WILD, IntRows, Ints
from engine.classic.bots.fast.plans import plan_costs, plausible_swap
from engine.classic.bots.fast.table import BID, DOUBLINGS, HAND, LANDLORD, RAISED, TURN, WILD_RANK, new_tables, opened
from engine.classic.dealing import KITTY_SIZE, pack_for
from engine.classic.ranks import SMALL, ranks_of
from engine.classic.rules import SEATS, ClassicRules

_SPEED_SHARE: Final = 0.2
_BID_SHARE: Final = 0.4
_RAISING_SHARE: Final = 0.4
_RAISERS: Final = (0.5, 0.1, 0.1)  # by seat, the share of those asked who say yes
_OPEN_SHARE: Final = 0.2
_MISJUDGEMENT: Final = 80  # the noise in a bidder's estimate of a hand's cost

_GREED: Final = 0.4
_EXPLORATION_RATE: Final = 0.02  # the share of random moves; the coach needs good estimates of bad moves too
_NEGLIGIBLE: Final = 0.03
_LAMBDA: Final = 0.8


def shuffled(random: np.random.Generator, deals: int, *, speed: bool) -> tuple[IntRows, Ints]:
    """The hands by deal and seat, and the kitties."""
    pack = 1 << 4 * np.array(ranks_of(pack_for(ClassicRules(mode="speed" if speed else "full"))), np.int64)
    cards = random.permuted(np.tile(pack, (deals, 1)), axis=1)
    hands = cards[:, KITTY_SIZE:].reshape(deals, SEATS, len(pack) // SEATS - 1)
    return hands.sum(axis=2), cards[:, :KITTY_SIZE].sum(axis=1)


def ready_to_bid(random: np.random.Generator, deals: int, rules: ClassicRules) -> tuple[IntRows, Ints]:
    """As `shuffled`, after the swap if the mode has one."""
    hands, kitties = shuffled(random, deals, speed=rules.mode == "speed")
    if rules.mode == "swap":
        gifts = np.vectorize(plausible_swap)(hands)
        hands = random.permuted(hands - gifts + np.roll(gifts, 1, axis=1), axis=1)
    return hands, kitties


def tables_for(hands: IntRows, kitties: Ints, bids: Ints, rules: ClassicRules, random: np.random.Generator) -> IntRows:
    """The first hand of each deal is the landlord's."""
    wild_ranks = random.integers(SMALL, size=len(hands)) if rules.wild else np.full(len(hands), WILD)
    tables = new_tables(hands, kitties, wild_ranks, rules.mode == "speed", rules.rocket_kickers)
    tables[:, BID] = bids
    return tables


def with_answers(tables: IntRows, random: np.random.Generator) -> IntRows:
    """Tables of one mode, after the best-looking hands have raised at some, and with an open hand at some."""
    costs = _misjudged(tables[:, HAND : HAND + SEATS].copy(), random)
    raises = costs.argsort(axis=0).argsort(axis=0) < len(tables) * np.array(_RAISERS)
    is_asked, is_open = (random.random((len(tables), 1)) < share for share in (_RAISING_SHARE, _OPEN_SHARE))
    answered = np.where(is_open, opened(tables), tables)
    answered[:, RAISED : RAISED + SEATS] = is_asked * np.where(raises, 1, (-1, 0, 0))
    return answered


def practice_tables(random: np.random.Generator, deals: int, *, wild: bool) -> IntRows:
    """Tables with each pack. At some, the best-looking hand has bid 3. At the rest, a random hand has bid 1."""
    short = 0 if wild else ceil(deals * _SPEED_SHARE)
    tables = []
    for rules, wanted in ((ClassicRules(mode="speed"), short), (ClassicRules(wild=wild), deals - short)):
        hands, kitties = ready_to_bid(random, wanted, rules)
        bids = np.where(random.random(wanted) < _BID_SHARE, 3, 1)
        best_first = np.take_along_axis(hands, _misjudged(hands, random).argsort(axis=1), axis=1)
        hands = np.where(bids[:, None] == 3, best_first, hands)
        tables.append(with_answers(tables_for(hands, kitties, bids, rules, random), random))
    return np.vstack(tables)


def _misjudged(hands: IntRows, random: np.random.Generator) -> NDArray[np.float64]:
    return plan_costs(hands) + random.normal(0, _MISJUDGEMENT, hands.shape)


class Turn(NamedTuple):
    """One decision at each of some tables."""

    games: Ints
    tables: IntRows
    positions: Array
    is_forced: NDArray[np.bool_]
    advantages: Array  # of the move made, over the policy's average
    widths: Ints  # how many of the following rows each decision has
    moves: Array  # the move made, and the others that were likely
    contrasts: Array  # by move: 1 if it was made, less its probability


class Samples(NamedTuple):
    """By decision, for the side that made it; `moves` and `contrasts` are by move, as in a `Turn`."""

    tables: IntRows
    positions: Array
    open_positions: Array
    widths: Ints
    moves: Array
    contrasts: Array
    baselines: Array  # the critic's outputs
    position_targets: Array  # the chance of winning, and the bonus
    move_targets: Array


def self_play(
    weights: Weights, tables: IntRows, temperature: float, random: np.random.Generator, *, forced_too: bool = False
) -> Samples:
    """The tables must all have wild cards, or none."""
    turns: list[Turn] = []

    def explore(decisions: Decisions) -> Ints:
        games, positions, moves, owners, firsts = decisions
        judgement = judge(weights, positions, moves, owners)
        logits = merits(judgement, owners, _GREED) / temperature
        careful = (random.random(len(games)) > _EXPLORATION_RATE)[owners]
        chosen = greatest((logits * careful + random.gumbel(size=len(owners))).astype(np.float32), owners, firsts)
        made = np.zeros(len(owners), np.float32)
        made[chosen] = 1
        odds = np.exp(logits - np.maximum.reduceat(logits, firsts)[owners])
        kept = (odds > _NEGLIGIBLE) | (made > 0)
        contrasts = made - odds * kept / np.add.reduceat(odds * kept, firsts)[owners]
        advantages = np.add.reduceat(contrasts[:, None] * judgement.advantages, firsts)
        widths = np.add.reduceat(kept, firsts)
        is_forced = np.bincount(owners) == 1
        turns.append(
            Turn(
                games.copy(),
                tables[games],
                positions.copy(),
                is_forced,
                advantages,
                widths,
                moves[kept],
                contrasts[kept],
            )
        )
        return chosen

    play_out(tables, explore, forced_too=forced_too)
    whole = Turn(*map(np.concatenate, zip(*turns, strict=True)))
    open_positions = describe_all_hands(whole.tables)
    baselines = activations(weights["critic"], open_positions)[-1]
    targets = _targets(turns, baselines, results(tables), bonus_unit(tables[0, WILD_RANK] != WILD))
    return Samples(
        whole.tables, whole.positions, open_positions, whole.widths, whole.moves, whole.contrasts, baselines, *targets
    )


def _targets(turns: list[Turn], baselines: Array, final: Array, unit: int) -> tuple[Array, Array]:
    """λ-returns, from the last decision back. Only the TD error is passed back, so exploration adds no bias."""
    ahead = np.column_stack([np.sign(final), final])  # by game, the landlord's: result as ±1, and score
    for_positions, for_moves = np.empty_like(baselines), np.empty_like(baselines)
    end = len(baselines)
    for turn in reversed(turns):
        rows = slice(end - len(turn.games), end)
        side = np.where(turn.tables[:, TURN] == LANDLORD, 1, -1)
        multiplier = np.exp2(turn.tables[:, DOUBLINGS])
        result, score = side * ahead[turn.games, 0], side * ahead[turn.games, 1] / multiplier
        for_moves[rows] = np.column_stack([(result + 1) / 2, (score - result) / unit])
        before = expectations(baselines[rows])
        surprise = for_moves[rows] - expectations(baselines[rows] + turn.advantages)
        for_positions[rows] = before + surprise
        passed_on = np.where(turn.is_forced, 1, _LAMBDA)  # the critic has never been shown a forced move
        chance, bonus = (before + passed_on[:, None] * surprise).T
        result = 2 * np.clip(chance, 0, 1) - 1
        ahead[turn.games] = np.column_stack([side * result, side * multiplier * (result + unit * bonus)])
        end = rows.start
    return for_positions, for_moves
