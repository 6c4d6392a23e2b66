"""The geometry of a rating chart, in the units of its SVG."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Final, NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 294, 8, 122
_STEPS: Final = (10, 20, 50, 100, 200, 500)
_MOST_BANDS: Final = 4


class Chart(NamedTuple):
    """Whole numbers only, which no language writes with a comma."""

    line: str
    area: str
    last: tuple[int, int]
    levels: list[tuple[int, int]]  # a round rating, and its height


def draw(ratings: Sequence[int]) -> Chart:
    """Takes two ratings or more."""
    step = next((step for step in _STEPS if max(ratings) - min(ratings) <= step * (_MOST_BANDS - 1)), _STEPS[-1])
    low = step * floor(min(ratings) / step)
    high = max(step * ceil(max(ratings) / step), low + step)

    def height(rating: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rating - low) / (high - low))

    gap = (_RIGHT - _LEFT) / (len(ratings) - 1)
    points = [(round(_LEFT + gap * index), height(rating)) for index, rating in enumerate(ratings)]
    line = " ".join(f"{x},{y}" for x, y in points)
    area = f"{_LEFT},{_BOTTOM} {line} {_RIGHT},{_BOTTOM}"
    return Chart(line, area, points[-1], [(level, height(level)) for level in range(low, high + 1, step)])
