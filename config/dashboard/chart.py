"""The geometry of a bar for each day, in the units of its SVG. Whole numbers, which no language writes with a comma."""

from collections.abc import Mapping
from datetime import date
from itertools import count
from math import ceil
from typing import Final, NamedTuple

_LEFT, _PITCH, _TOP, _BOTTOM = 44, 9, 8, 108
_LABEL_EVERY: Final = 7


class Bar(NamedTuple):
    day: date
    value: int
    x: int
    y: int
    height: int
    is_labelled: bool


class Chart(NamedTuple):
    bars: list[Bar]
    levels: list[tuple[int, int]]  # a round number, and its y
    today: int
    total: int


def draw(days: Mapping[date, int]) -> Chart:
    """Takes the days in order, ending today."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 3, 5))
    step: int = next(step for step in steps if 2 * step >= max(days.values()))

    def height(value: int) -> int:
        return ceil((_BOTTOM - _TOP) * value / (2 * step))  # upwards, so that one among thousands still shows

    today = max(days)
    bars = [
        Bar(day, n, _LEFT + _PITCH * index, _BOTTOM - height(n), height(n), (today - day).days % _LABEL_EVERY == 0)
        for index, (day, n) in enumerate(days.items())
    ]
    return Chart(
        bars, [(level, _BOTTOM - height(level)) for level in (0, step, 2 * step)], days[today], sum(days.values())
    )
