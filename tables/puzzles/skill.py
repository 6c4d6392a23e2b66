"""The puzzle rating: Elo's formula, against puzzles whose own ratings are fixed."""

from typing import Final

NEWCOMER: Final = 1000

# The most that one puzzle moves a rating. It starts large, so that a strong player soon gets hard puzzles.
_FIRST_STEP: Final = 160
_LEAST_STEP: Final = 32
_STEP_DECAY: Final = 0.9


def after_puzzle(rating: int, counted: int, puzzle_rating: int, *, solved: bool) -> int:
    """`counted` is the number of puzzles that `rating` is based on."""
    expected = 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
    step = max(_LEAST_STEP, _FIRST_STEP * _STEP_DECAY**counted)
    change = max(1, round(step * abs(solved - expected)))
    return rating + change if solved else rating - change
