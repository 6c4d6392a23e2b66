"""Splitting a hand into plays. Each play has a price, and the best plan is the one with the lowest total."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Final

from msgspec import Struct

from engine.classic.ranks import ACE, BIG, SMALL, TWO, Rank, Tally, less
from engine.classic.rules import ClassicRules
from engine.classic.shapes import (
    AEROPLANE_PAIRS,
    AEROPLANE_SINGLES,
    BOMB,
    PAIR,
    PAIR_CHAIN,
    ROCKET,
    SINGLE,
    SINGLE_CHAIN,
    TRIO,
    TRIO_CHAIN,
    TRIO_PAIR,
    TRIO_SINGLE,
    Combo,
    bodies,
    bodies_of,
    with_kickers,
)

_SHAPE_BY_COUNT: Final = {shape.width: shape for shape in (SINGLE, PAIR, TRIO, BOMB)}
_SHAPE_WITH_KICKERS: Final = {
    (TRIO, 1): TRIO_SINGLE,
    (TRIO, 2): TRIO_PAIR,
    (TRIO_CHAIN, 1): AEROPLANE_SINGLES,
    (TRIO_CHAIN, 2): AEROPLANE_PAIRS,
}


class Plan(Struct, frozen=True):
    cost: float
    plays: tuple[Combo, ...]
    parts: tuple[Combo, ...]  # the same cards, before any trio took its kickers


class Planner:
    """Finds and caches plans. `price` gives the cost of a play without kickers, and kickers cost nothing."""

    def __init__(self, price: Callable[[Combo], float]) -> None:
        self._price = cache(price)
        self._plans: dict[Tally, Plan] = {}

    def plan(self, hand: Tally) -> Plan:
        if hand not in self._plans:
            best = self._without_chains(hand)
            for chain, rest in _chains(hand):
                plan = self.plan(rest)
                if (cost := plan.cost + self._price(chain)) < best.cost:
                    best = Plan(cost, (chain, *plan.plays), (chain, *plan.parts))
            self._plans[hand] = best
        return self._plans[hand]

    def after(self, hand: Tally, combo: Combo) -> Plan:
        return self.plan(less(hand, combo.ranks))

    def answers(self, hand: Tally, to_beat: Combo, rules: ClassicRules) -> Iterator[Combo]:
        """One play for each body that beats `to_beat`, with the kickers that the hand needs least."""
        for body in bodies(hand, to_beat):
            if not body.shape.kickers:
                yield body
            elif choices := list(with_kickers(hand, body, rocket_kickers=rules.rocket_kickers)):
                yield _cheapest_kickers(choices, self.after(hand, body))

    def _without_chains(self, hand: Tally) -> Plan:
        parts = _sets(hand)
        plays = list(parts)
        cost = sum(map(self._price, parts))
        for trios in parts:
            if trios.shape.width == 3 and (load := self._best_kickers(trios, plays)):
                cost -= sum(map(self._price, load))
                plays = [_with_kickers(trios, load) if play is trios else play for play in plays if play not in load]
        return Plan(cost, tuple(plays), parts)

    def _best_kickers(self, trios: Combo, plays: list[Combo]) -> list[Combo]:
        """The lowest singles or pairs that `trios` can take as kickers, if that lowers the cost."""
        singles = [play for play in plays if play.shape is SINGLE]
        pairs = [play for play in plays if play.shape is PAIR]
        wanted = trios.length
        loads: list[list[Combo]] = [[]]
        loads += [loose[:wanted] for loose in (singles, pairs) if len(loose) >= wanted]
        if wanted > 1 and pairs and len(singles) >= wanted - 2:
            loads.append([pairs[0], *singles[: wanted - 2]])
        return max(loads, key=lambda load: sum(map(self._price, load)))


def fewest_plays() -> Planner:
    """A planner that knows nothing of the other hands: it keeps bombs whole and otherwise counts plays."""
    return Planner(_plain_price)


def _plain_price(combo: Combo) -> float:
    if combo.is_bomb:
        return -2
    # 2s and jokers are too good to use as kickers. Among the other cards, lower ones are harder to get rid of.
    return -0.01 if combo.low >= TWO else 1 - combo.low / 100


@lru_cache(maxsize=4096)
def _chains(hand: Tally) -> tuple[tuple[Combo, Tally], ...]:
    """The chains worth trying, each with the cards left. A chain is worth trying only if it uses up some rank."""
    return tuple(
        (chain, less(hand, chain.body))
        for shape in (SINGLE_CHAIN, PAIR_CHAIN)
        for chain in bodies_of(hand, shape)
        if shape.width in hand[chain.low : chain.low + chain.length]
    )


@lru_cache(maxsize=4096)
def _sets(hand: Tally) -> tuple[Combo, ...]:
    """The hand rank by rank, low to high, with neighbouring trios joined and both jokers as the rocket."""
    has_rocket = hand[SMALL] and hand[BIG]
    sets: list[Combo] = []
    for rank, count in enumerate(hand[:SMALL] if has_rocket else hand):
        if count == 3 and 0 < rank <= ACE and hand[rank - 1] == 3:
            sets[-1] = Combo(TRIO_CHAIN, sets[-1].low, sets[-1].length + 1)
        elif count:
            sets.append(_alike(count, rank))
    return (*sets, Combo(ROCKET, SMALL, 2)) if has_rocket else tuple(sets)


@cache
def _alike(count: int, rank: Rank) -> Combo:
    return Combo(_SHAPE_BY_COUNT[count], rank)


def _with_kickers(trios: Combo, load: list[Combo]) -> Combo:
    kickers = tuple(sorted((rank for part in load for rank in part.body), reverse=True))
    return Combo(_SHAPE_WITH_KICKERS[trios.shape, len(kickers) // trios.length], trios.low, trios.length, kickers)


def _cheapest_kickers(choices: list[Combo], rest: Plan) -> Combo:
    """Prefer low singles as kickers, then part of a set, a 2 or a joker, part of a chain, and last part of a bomb."""

    @cache
    def missed(rank: Rank, count: int) -> int:
        harm = min(_harm(part, count) for part in rest.parts if rank in part.body)
        return count * (harm + rank + (6 if rank >= TWO else 0))

    return min(choices, key=lambda combo: sum(missed(rank, combo.kickers.count(rank)) for rank in set(combo.kickers)))


def _harm(part: Combo, taken: int) -> int:
    """The cost of taking cards out of `part`. One unit is worth the same as one rank."""
    if part.is_bomb:
        return 60
    if part.length > 1:
        return 30
    return 0 if part.shape.width == taken else 12
