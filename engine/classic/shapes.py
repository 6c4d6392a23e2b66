"""Which shape some cards make, whether one play beats another, and the plays that a hand can make."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Final, Literal

from msgspec import Struct

from engine.cards import Cards
from engine.classic.ranks import ACE, BIG, SMALL, Rank, Ranks, Tally, ranks_of

ShapeCode = Literal[
    "single", "pair", "trio", "trio_single", "trio_pair",
    "single_chain", "pair_chain", "trio_chain", "aeroplane_singles", "aeroplane_pairs",
    "four_singles", "four_pairs", "bomb", "rocket",
]  # fmt: skip
BombKind = Literal["soft", "hard", "pure"]


class Shape(Struct, frozen=True, cache_hash=True):
    """A kind of play. Its *body* is consecutive ranks, with `width` cards of each.

    For each rank of the body, it also takes `kickers` singles or pairs (带牌).
    """

    code: ShapeCode
    width: int
    lengths: range = range(1, 2)
    kickers: int = 0
    kicker_width: int = 0
    power: int = 0  # a shape beats any play of a lower power, and only bombs have one
    kind: BombKind | None = None  # of a bomb, where there are wild cards

    @property
    def cards_per_rank(self) -> int:
        return self.width + self.kickers * self.kicker_width


SINGLE: Final = Shape("single", 1)
PAIR: Final = Shape("pair", 2)
TRIO: Final = Shape("trio", 3)
TRIO_SINGLE: Final = Shape("trio_single", 3, kickers=1, kicker_width=1)
TRIO_PAIR: Final = Shape("trio_pair", 3, kickers=1, kicker_width=2)
SINGLE_CHAIN: Final = Shape("single_chain", 1, range(5, 13))
PAIR_CHAIN: Final = Shape("pair_chain", 2, range(3, 11))
TRIO_CHAIN: Final = Shape("trio_chain", 3, range(2, 7))
AEROPLANE_SINGLES: Final = Shape("aeroplane_singles", 3, range(2, 6), kickers=1, kicker_width=1)
AEROPLANE_PAIRS: Final = Shape("aeroplane_pairs", 3, range(2, 5), kickers=1, kicker_width=2)
_FOUR_SINGLES: Final = Shape("four_singles", 4, kickers=2, kicker_width=1)
_FOUR_PAIRS: Final = Shape("four_pairs", 4, kickers=2, kicker_width=2)
SOFT_BOMB: Final = Shape("bomb", 4, power=1, kind="soft")
BOMB: Final = Shape("bomb", 4, power=2, kind="hard")
PURE_BOMB: Final = Shape("bomb", 4, power=3, kind="pure")
ROCKET: Final = Shape("rocket", 1, range(2, 3), power=4)
BOMBS_BY_KIND: Final = {shape.kind: shape for shape in (SOFT_BOMB, BOMB, PURE_BOMB)}

SHAPES: Final = (
    *(SINGLE, PAIR, TRIO, TRIO_SINGLE, TRIO_PAIR),
    *(SINGLE_CHAIN, PAIR_CHAIN, TRIO_CHAIN, AEROPLANE_SINGLES, AEROPLANE_PAIRS),
    *(_FOUR_SINGLES, _FOUR_PAIRS, BOMB, ROCKET),
)
"""Those that ranks alone can make. A soft or a pure bomb depends on the wild rank."""


class Combo(Struct, frozen=True, cache_hash=True):
    """A play, described only by ranks."""

    shape: Shape
    low: Rank  # the lowest rank of the body
    length: int = 1  # ranks in the body
    kickers: Ranks = ()  # one entry per card, high to low

    @property
    def body(self) -> Ranks:
        return _body(self.shape.width, self.low, self.length)

    @property
    def ranks(self) -> Ranks:
        """In the order to show: the body, then the kickers."""
        return self.body + self.kickers

    @property
    def is_bomb(self) -> bool:
        """Four alike or the rocket: the plays that beat other shapes and multiply the score."""
        return self.shape.power > 0

    @property
    def has_rocket_kickers(self) -> bool:
        return SMALL in self.kickers and BIG in self.kickers

    def matches(self, other: "Combo") -> bool:
        return self.shape is other.shape and self.length == other.length

    def beats(self, other: "Combo") -> bool:
        return self.shape.power > other.shape.power or (self.matches(other) and self.low > other.low)


def read(cards: Cards) -> Combo | None:
    """The one play that these cards make, if any."""
    return read_ranks(tuple(sorted(ranks_of(cards), reverse=True)))


@lru_cache(maxsize=4096)
def read_ranks(high_to_low: Ranks) -> Combo | None:
    counts = Counter(high_to_low)
    for shape in SHAPES:
        length, spare = divmod(len(high_to_low), shape.cards_per_rank)
        if spare or length not in shape.lengths:
            continue
        for low in body_lows(shape, length):
            body = range(low, low + length)
            if all(counts[rank] == shape.width for rank in body):
                combo = Combo(shape, low, length, tuple(rank for rank in high_to_low if rank not in body))
                if kickers_fit(combo):
                    return combo
    return None


def body_lows(shape: Shape, length: int) -> range:
    """The ranks at which such a body may start. Chains stop at the ace."""
    if shape is ROCKET:
        return range(SMALL, SMALL + 1)
    return range(BIG + 1) if length == 1 else range(ACE - length + 2)


def kickers_fit(combo: Combo) -> bool:
    """Whether the kickers are allowed. These limits ensure that a set of cards never makes two different plays."""
    counts = {rank: combo.kickers.count(rank) for rank in combo.kickers}
    if combo.shape.kicker_width == 2:
        return all(count == 2 for count in counts.values())
    neighbours = (combo.low - 1, combo.low + combo.length)
    return not any(count == 4 or (count == 3 and rank in neighbours and rank <= ACE) for rank, count in counts.items())


@cache
def _body(width: int, low: Rank, length: int) -> Ranks:
    return tuple(rank for rank in reversed(range(low, low + length)) for _ in range(width))


def legal_plays(hand: Tally, to_beat: Combo | None, *, rocket_kickers: bool) -> Iterator[Combo]:
    """Every lead, or every answer to `to_beat`, once each."""
    for body in bodies(hand, to_beat):
        yield from with_kickers(hand, body, rocket_kickers=rocket_kickers)


def bodies(hand: Tally, to_beat: Combo | None) -> Iterator[Combo]:
    """The bodies that would lead, or beat `to_beat`, without their kickers."""
    if to_beat is None:
        for shape in SHAPES:
            yield from bodies_of(hand, shape)
        return
    for shape in (BOMB, ROCKET) if to_beat.is_bomb else (to_beat.shape, BOMB, ROCKET):
        yield from (body for body in bodies_of(hand, shape) if body.beats(to_beat))


def bodies_of(hand: Tally, shape: Shape) -> Iterator[Combo]:
    """Shortest first, then lowest first."""
    reach = _reach(hand, shape.width)
    longest = max(reach)
    for length in shape.lengths:
        if length > longest:
            return
        yield from (Combo(shape, low, length) for low in body_lows(shape, length) if reach[low] >= length)


def with_kickers(hand: Tally, body: Combo, *, rocket_kickers: bool) -> Iterator[Combo]:
    """Each way to complete `body` from the rest of the hand."""
    shape = body.shape
    if not shape.kickers:
        yield body
        return
    spare = [(rank, count // shape.kicker_width) for rank, count in enumerate(hand) if count and rank not in body.body]
    for chosen in _choices(spare, shape.kickers * body.length):
        combo = Combo(shape, body.low, body.length, tuple(rank for rank in chosen for _ in range(shape.kicker_width)))
        if kickers_fit(combo) and (rocket_kickers or not combo.has_rocket_kickers):
            yield combo


def _reach(hand: Tally, width: int) -> list[int]:
    """For each rank, how many ranks in a row from it upwards are held at least `width` times."""
    reach = [0] * (len(hand) + 1)
    for rank in reversed(range(len(hand))):
        if hand[rank] >= width:
            reach[rank] = reach[rank + 1] + 1
    return reach


def _choices(stock: list[tuple[Rank, int]], wanted: int) -> Iterator[Ranks]:
    """Each way to take `wanted` units, high to low, from a low-to-high stock of (rank, units)."""
    if not wanted:
        yield ()
        return
    for index, (rank, units) in enumerate(stock):
        for taken in range(1, min(units, wanted) + 1):
            for lower in _choices(stock[:index], wanted - taken):
                yield (rank,) * taken + lower
