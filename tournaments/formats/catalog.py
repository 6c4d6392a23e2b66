"""The formats on offer, each as the few ways in which it differs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

from tournaments.formats.scoring import (
    Result,
    Score,
    average_match_points,
    by_match_points,
    by_points,
    by_unscaled_match_points,
)

_MAX_STAKE: Final = 100

Measure = Literal["survival", "score", "points", "wins", "opponents", "lot"]


def rising_stake(opening_stake: int, round_number: int) -> int:
    return min(opening_stake * round_number, _MAX_STAKE)


def survivors(players: int, size: int, rounds_left: int) -> int:
    """How many go through: whole tables, fewer by the same ratio each time, and one table for the last round."""
    if players <= size:
        return players
    tables: int = round((players / size) ** (1 - 1 / rounds_left))
    return size * min(tables, (players - 1) // size)


"""A field of `Standing`. More is better."""


@dataclass(frozen=True, kw_only=True)
class Format:
    order: tuple[Measure, ...]
    """What ranks the players; each measure breaks the ties of those before it."""
    worth: Callable[[Sequence[Result]], list[Score]] = by_points
    bye_worth: Callable[[Sequence[Result]], dict[int, int]] = lambda results: {}
    """Each round's average score, where that is not 0."""
    stake: Callable[[int, int], int] = lambda opening_stake, round_number: opening_stake
    survivors: Callable[[int, int, int], int] | None = None
    """(players, table size, rounds left): how many pass the cut. Where there are cuts, nobody may enter late."""
    shares_deals: bool = False
    counts_unranked_mates: bool = True
    """Whether the points of bots and stand-ins count among a player's table-mates' scores."""

    @property
    def figures(self) -> tuple[Measure, ...]:
        """The measures that come from play."""
        return tuple(measure for measure in self.order if measure != "lot")


FORMATS: Final = {
    "swiss": Format(order=("score", "wins", "opponents", "lot")),
    "knockout": Format(
        order=("survival", "score", "wins", "opponents", "lot"),
        stake=rising_stake,
        survivors=survivors,
    ),
    "duplicate": Format(
        order=("score", "points", "wins", "lot"),
        worth=by_match_points,
        bye_worth=average_match_points,
        shares_deals=True,
    ),
}

OLD_FORMATS: Final = {
    "swiss": replace(FORMATS["swiss"], counts_unranked_mates=False),
    "knockout": replace(FORMATS["knockout"], counts_unranked_mates=False),
    "duplicate": replace(
        FORMATS["duplicate"], worth=by_unscaled_match_points, bye_worth=lambda results: {}, counts_unranked_mates=False
    ),
}
"""For events with `old_ranking`, in which a bye and a voided hand earn no match points."""
