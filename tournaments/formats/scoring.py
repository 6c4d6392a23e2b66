"""What each hand is worth to the standings."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple


class Result(NamedTuple):
    """One seat's share of one hand."""

    player: int | None  # None is a bot
    round: int
    table: int
    hand: int
    seat: int
    points: int  # as the hand's record has them
    voided: bool = False


def by_points(results: Sequence[Result]) -> list[int]:
    return [0 if result.voided else result.points for result in results]


def by_match_points(results: Sequence[Result]) -> list[int]:
    """2 for each result beaten with the same cards, and 1 for each tied.

    A bot's result is there to be beaten like any other, so that every seat can win as much. A voided one is not.
    """
    fields: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for result in results:
        if not result.voided:
            fields[result.round, result.hand, result.seat].append(result.points)
    for field in fields.values():
        field.sort()

    def worth(result: Result) -> int:
        field = fields[result.round, result.hand, result.seat]
        beaten = bisect_left(field, result.points)
        tied = bisect_right(field, result.points) - beaten - 1
        return 2 * beaten + tied

    return [0 if result.voided else worth(result) for result in results]
