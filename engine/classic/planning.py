"""Splitting a hand into plays. Each play has a price, and the best plan is the one with the lowest total."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Final

from msgspec import Struct

from engine.classic import wild
from engine.classic.ranks import ACE, BIG, SMALL, TWO, Rank, Tally, less
from engine.classic.rules import ClassicRules
from engine.classic.shapes import (
    AEROPLANE_PAIRS,
    AEROPLANE_SINGLES,
    BOMB,
    PAIR,
    PAIR_CHAIN,
    PURE_BOMB,
    ROCKET,
    SINGLE,
    SINGLE_CHAIN,
    SOFT_BOMB,
    TRIO,
    TRIO_CHAIN,
    TRIO_PAIR,
    TRIO_SINGLE,
    Combo,
    bodies_of,
)

_SHAPE_BY_COUNT: Final = {shape.width: shape for shape in (SINGLE, PAIR, TRIO, BOMB)}
_SHAPE_WITH_KICKERS: Final = {
    (TRIO, 1): TRIO_SINGLE,
    (TRIO, 2): TRIO_PAIR,
    (TRIO_CHAIN, 1): AEROPLANE_SINGLES,
    (TRIO_CHAIN, 2): AEROPLANE_PAIRS,
}
_WILD_WORTH: Final = 0.8  # of a wild card that is kept for later, where an ordinary play costs about 1
_MOST_WILD_USES: Final = 2  # how many soft bombs, and how many chains with gaps, are tried at each step


class Plan(Struct, frozen=True):
    cost: float
    plays: tuple[Combo, ...]
    parts: tuple[Combo, ...]  # the same cards, before any trio took its kickers


class Planner:
    """Finds and caches plans. `price` gives the cost of a play without kickers, and kickers cost nothing."""

    def __init__(self, price: Callable[[Combo], float], wild_rank: Rank | None = None) -> None:
        self._wild = wild_rank
        self._price = cache(price)
        self._plans: dict[Tally, Plan] = {}

    def plan(self, hand: Tally) -> Plan:
        if hand not in self._plans:
            if self._wild is not None and hand[self._wild]:
                self._plans[hand] = self._with_wild_cards(hand, self._wild)
            else:
                self._plans[hand] = self._with_chains(hand)
        return self._plans[hand]

    def after(self, hand: Tally, combo: Combo) -> Plan:
        return self.plan(less(hand, wild.spent(hand, combo, self._wild)))

    def answers(self, hand: Tally, to_beat: Combo, rules: ClassicRules) -> Iterator[Combo]:
        """One play for each body that beats `to_beat`, with the kickers that the hand needs least."""
        for body in wild.bodies(hand, to_beat, self._wild):
            if body.shape is SOFT_BOMB and hand[body.low] == BOMB.width:
                continue  # the hard bomb is stronger, and needs no wild card
            if not body.shape.kickers:
                yield body
            elif choices := list(wild.with_kickers(hand, body, self._wild, rocket_kickers=rules.rocket_kickers)):
                wilds = [wild.wilds_spent(hand, combo, self._wild) for combo in choices]
                fewest = min(wilds)
                thrifty = [combo for combo, count in zip(choices, wilds, strict=True) if count == fewest]
                yield _cheapest_kickers(thrifty, self.after(hand, body))

    def _with_wild_cards(self, hand: Tally, wild_rank: Rank) -> Plan:
        """Makes the play that gains most from wild cards, and plans the rest. Trying all their ranks is too slow."""
        best = self._keeping_wild_cards(hand, wild_rank)
        uses = {use: less(hand, wild.spent(hand, use, wild_rank)) for use in _wild_uses(hand, wild_rank)}
        costs = {use: self._price(use) + self._keeping_wild_cards(rest, wild_rank).cost for use, rest in uses.items()}
        use = min(costs, key=costs.__getitem__, default=None)
        if use is None or costs[use] >= best.cost:
            return best
        plan = self.plan(uses[use])
        return Plan(plan.cost + self._price(use), (use, *plan.plays), (use, *plan.parts))

    def _keeping_wild_cards(self, hand: Tally, wild_rank: Rank) -> Plan:
        """Kept wild cards can join a later play, so they are a play only if they are a bomb or all that is left."""
        plain, wilds = wild.split(hand, wild_rank)
        plan = self.plan(plain)
        own: tuple[Combo, ...] = ()
        if wilds == BOMB.width:
            own = (Combo(PURE_BOMB, wild_rank),)
        elif wilds and not plan.parts:
            own = (_alike(wilds, wild_rank),)
            return Plan(self._price(*own), own, own)
        return Plan(plan.cost - _WILD_WORTH * wilds, plan.plays + own, plan.parts + own)

    def _with_chains(self, hand: Tally) -> Plan:
        best = self._without_chains(hand)
        for chain, rest in _chains(hand):
            plan = self.plan(rest)
            if (cost := plan.cost + self._price(chain)) < best.cost:
                best = Plan(cost, (chain, *plan.plays), (chain, *plan.parts))
        return best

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


def fewest_plays(wild_rank: Rank | None = None) -> Planner:
    """A planner that knows nothing of the other hands: it keeps bombs whole and otherwise counts plays."""
    return Planner(_plain_price, wild_rank)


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
def _wild_uses(hand: Tally, wild_rank: Rank) -> tuple[Combo, ...]:
    """The cheapest soft bombs, and the chains with gaps that use up the most ranks for their wild cards."""
    plain, wilds = wild.split(hand, wild_rank)
    lows = [rank for rank in range(SMALL) if 0 < plain[rank] < BOMB.width <= plain[rank] + wilds]
    lows.sort(key=lambda rank: -plain[rank])
    gains = {}
    for shape in (SINGLE_CHAIN, PAIR_CHAIN):
        for chain in wild.bodies_of(hand, shape, wild_rank):
            held = plain[chain.low : chain.low + chain.length]
            gaps = sum(shape.width - count for count in held if count < shape.width)
            if gaps and (gain := sum(0 < count <= shape.width for count in held) - gaps) > 1:
                gains[chain] = (gain, -gaps)
    chains = sorted(gains, key=gains.__getitem__, reverse=True)
    return (*(Combo(SOFT_BOMB, low) for low in lows[:_MOST_WILD_USES]), *chains[:_MOST_WILD_USES])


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
        harm = min((_harm(part, count) for part in rest.parts if rank in part.body), default=0)
        return count * (harm + rank + (6 if rank >= TWO else 0))

    return min(choices, key=lambda combo: sum(missed(rank, combo.kickers.count(rank)) for rank in set(combo.kickers)))


def _harm(part: Combo, taken: int) -> int:
    """The cost of taking cards out of `part`. One unit is worth the same as one rank."""
    if part.is_bomb:
        return 60
    if part.length > 1:
        return 30
    return 0 if part.shape.width == taken else 12
