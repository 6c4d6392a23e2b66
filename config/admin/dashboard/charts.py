"""The geometry of the dashboard's bar charts, in SVG units.

Every coordinate is an integer, because a template would write a float with a decimal comma in some languages.
"""

from collections.abc import Mapping
from datetime import date
from itertools import count
from math import ceil
from typing import Final, NamedTuple

_LEFT, _BAR_SPACING, _TOP, _BOTTOM = 44, 9, 8, 108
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
    levels: list[tuple[int, int]]  # the grid lines: the value and the y of each
    today: int
    total: int

    @property
    def yesterday(self) -> int:
        return self.bars[-2].value


def draw_chart(days: Mapping[date, int]) -> Chart:
    """Draws one bar for each day. The days are in order, and the last is today."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 3, 5))
    step: int = next(step for step in steps if 2 * step >= max(days.values()))

    def height(value: int) -> int:
        return ceil((_BOTTOM - _TOP) * value / (2 * step))  # rounded up, so that a small value is still visible

    today = max(days)
    bars = [
        Bar(
            day, n, _LEFT + _BAR_SPACING * index, _BOTTOM - height(n), height(n), (today - day).days % _LABEL_EVERY == 0
        )
        for index, (day, n) in enumerate(days.items())
    ]
    return Chart(
        bars, [(level, _BOTTOM - height(level)) for level in (0, step, 2 * step)], days[today], sum(days.values())
    )
