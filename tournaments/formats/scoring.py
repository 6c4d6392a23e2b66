"""How much each hand adds to a player's tournament score."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Score = int | Fraction
"""An exact number. Fractions come only from a voided hand in a duplicate tournament."""


class Result(NamedTuple):
    """One seat's result in one hand."""

    player: int | None  # None is a bot
    round: int
    table: int
    hand: int
    seat: int
    points: int  # the score in the hand's record
    voided: bool = False


def by_points(results: Sequence[Result]) -> list[Score]:
    return [0 if result.voided else result.points for result in results]


def by_match_points(results: Sequence[Result]) -> list[Score]:
    """Returns match points, so that each deal has the same total however many of its results were voided.

    A voided result gets the average. The others are scaled up to the full number of tables by Neuberg's formula.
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
    """Gives 2 for each result beaten with the same cards, and 1 for each result tied.

    Bots' results are compared too, so that every seat can win the same amount. Voided results are not.
    """
    points_by_cards: dict[tuple[int, int, int], list[int]] = defaultdict(list)
    for result in results:
        if not result.voided:
            points_by_cards[_cards(result)].append(result.points)
    for points in points_by_cards.values():
        points.sort()

    def worth(result: Result) -> int:
        points = points_by_cards[_cards(result)]
        beaten = bisect_left(points, result.points)
        tied = bisect_right(points, result.points) - beaten - 1
        return 2 * beaten + tied

    return [0 if result.voided else worth(result) for result in results]


def average_match_points(results: Sequence[Result]) -> dict[int, int]:
    """Returns, by round, the score of a player who tied with everybody on each deal so far."""
    averages = Counter[int]()
    for (round_number, _hand, _seat), tables in Counter(_cards(r) for r in results if r.seat == 0).items():
        averages[round_number] += tables - 1
    return averages


def _cards(result: Result) -> tuple[int, int, int]:
    """Returns a key that is equal for all the results that were played with the same cards."""
    return result.round, result.hand, result.seat
