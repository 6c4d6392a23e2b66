"""The tournament formats: Swiss, knockout and duplicate, and the finals that may follow them."""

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

Measure = Literal["survival", "score", "qualifying_score", "points", "wins", "opponents", "lot"]
"""The name of a field of `Standing`. A higher value ranks higher."""


def rising_stake(opening_stake: int, round_number: int) -> int:
    return min(opening_stake * round_number, _MAX_STAKE)


def survivors(players: int, size: int, rounds_left: int) -> int:
    """Returns how many pass a cut: whole tables, fewer by the same ratio each round, one table for the last round."""
    if players <= size:
        return players
    tables: int = round((players / size) ** (1 - 1 / rounds_left))
    return size * min(tables, (players - 1) // size)


@dataclass(frozen=True, kw_only=True)
class Format:
    """The ways in which one format differs from the others."""

    order: tuple[Measure, ...]
    """The measures that rank the players. Each one breaks ties in those before it."""
    worth: Callable[[Sequence[Result]], list[Score]] = by_points
    """Returns what each result adds to its player's score."""
    bye_worth: Callable[[Sequence[Result]], dict[int, int]] = lambda results: {}
    """Returns the score of a bye, by round number. The default is 0."""
    stake: Callable[[int, int], int] = lambda opening_stake, round_number: opening_stake
    survivors: Callable[[int, int, int], int] | None = None
    """(players, table size, rounds left) -> how many pass the cut. None if there are no cuts."""
    shares_deals: bool = False
    """Whether every table gets the same deals."""
    counts_unranked_mates: bool = True
    """Whether the points of bots and stand-ins count among a player's table-mates' scores."""

    @property
    def figures(self) -> tuple[Measure, ...]:
        """The measures that come from play: all except the lot."""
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
"""For tournaments with `old_ranking`, in which a bye and a voided hand earn no match points."""

FINALS: Final = {
    "table": Format(order=FORMATS["knockout"].order, survivors=survivors),
    "knockout": FORMATS["knockout"],
}
"""How the rounds of a final are played. `with_final` says how they are ranked."""


def with_final(qualifying: Format, qualifying_rounds: int) -> Format:
    """Returns the ranking once a final has begun. Its hands score their points, and earlier rounds break ties."""

    def worth(results: Sequence[Result]) -> list[Score]:
        before = iter(qualifying.worth([result for result in results if result.round <= qualifying_rounds]))
        in_points = zip(results, by_points(results), strict=True)
        return [points if result.round > qualifying_rounds else next(before) for result, points in in_points]

    tie_breaks = (measure for measure in qualifying.order if measure != "score")
    order: tuple[Measure, ...] = ("survival", "score", "qualifying_score", *tie_breaks)
    return replace(qualifying, order=order, worth=worth, survivors=survivors)
