"""Listing the plays that a hand can make, by rank."""

from collections.abc import Iterator

from engine.classic.ranks import Rank, Ranks, Tally
from engine.classic.shapes import BOMB, ROCKET, SHAPES, Combo, Shape, body_lows, kickers_fit


def legal_plays(hand: Tally, to_beat: Combo | None, *, rocket_kickers: bool) -> Iterator[Combo]:
    """Every lead, or every answer to `to_beat`, once each."""
    for body in bodies(hand, to_beat):
        yield from with_kickers(hand, body, rocket_kickers=rocket_kickers)


def bodies(hand: Tally, to_beat: Combo | None) -> Iterator[Combo]:
    """The bodies that would lead, or beat `to_beat`, still without the kickers that their shape may need."""
    if to_beat is None:
        for shape in SHAPES:
            yield from bodies_of(hand, shape)
        return
    for shape in dict.fromkeys((to_beat.shape, BOMB, ROCKET)):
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
