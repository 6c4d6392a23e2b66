"""What each hand is worth to the standings."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Score = int | Fraction
"""Exact. Only a voided hand in a duplicate event leads to fractions."""


class Result(NamedTuple):
    """One seat's share of one hand."""

    player: int | None  # None is a bot
    round: int
    table: int
    hand: int
    seat: int
    points: int  # as the hand's record has them
    voided: bool = False


def by_points(results: Sequence[Result]) -> list[Score]:
    return [0 if result.voided else result.points for result in results]


def by_match_points(results: Sequence[Result]) -> list[Score]:
    """Match points, with the same total for each deal however many of its results were voided.

    A voided result gets the average. The others are scaled up to the full field by Neuberg's formula.
    """
    everybody = Counter(map(_cards, results))
    counted = Counter(_cards(result) for result in results if not result.voided)

    def scaled(result: Result, earned: Score) -> Score:
        full, left = everybody[_cards(result)], counted[_cards(result)]
        if result.voided:
            return full - 1
        return earned if left == full else Fraction((earned + 1) * full, left) - 1

    return list(map(scaled, results, by_unscaled_match_points(results)))


def by_unscaled_match_points(results: Sequence[Result]) -> list[Score]:
    """2 for each result beaten with the same cards, and 1 for each tied.

    A bot's result is there to be beaten like any other, so that every seat can win as much. A voided one is not.
    """
    fields: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for result in results:
        if not result.voided:
            fields[_cards(result)].append(result.points)
    for field in fields.values():
        field.sort()

    def worth(result: Result) -> int:
        field = fields[_cards(result)]
        beaten = bisect_left(field, result.points)
        tied = bisect_right(field, result.points) - beaten - 1
        return 2 * beaten + tied

    return [0 if result.voided else worth(result) for result in results]


def average_match_points(results: Sequence[Result]) -> dict[int, int]:
    """For each round, what a player would have who had tied with everybody on each of its deals so far."""
    averages = Counter[int]()
    for (round_number, _hand, _seat), tables in Counter(_cards(r) for r in results if r.seat == 0).items():
        averages[round_number] += tables - 1
    return averages


def _cards(result: Result) -> tuple[int, int, int]:
    """The same for all who held the same cards."""
    return result.round, result.hand, result.seat
