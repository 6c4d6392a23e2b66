"""The formats on offer, each as the few ways in which it differs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, Literal

from tournaments.formats import knockout
from tournaments.formats.scoring import Result, by_match_points, by_points

Measure = Literal["survival", "score", "points", "wins", "opponents", "lot"]
"""A field of `Standing`. More is better."""


@dataclass(frozen=True, kw_only=True)
class Format:
    order: tuple[Measure, ...]
    """What ranks the players; each measure breaks the ties of those before it."""
    worth: Callable[[Sequence[Result]], list[int]] = by_points
    stake: Callable[[int, int], int] = lambda opening_stake, round_number: opening_stake
    survivors: Callable[[int, int, int], int] | None = None
    """(players, table size, rounds left): how many pass the cut. Where there are cuts, nobody may enter late."""
    shares_deals: bool = False


FORMATS: Final = {
    "swiss": Format(order=("score", "wins", "opponents", "lot")),
    "knockout": Format(
        order=("survival", "score", "wins", "opponents", "lot"),
        stake=knockout.rising_stake,
        survivors=knockout.survivors,
    ),
    "duplicate": Format(order=("score", "points", "wins", "lot"), worth=by_match_points, shares_deals=True),
}
