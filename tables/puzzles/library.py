"""The puzzles that ship with the site. They are a file in the package, one to a line, so no operator loads them."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import Final

from engine.catalog import puzzles

FILE: Final = Path(__file__).with_name("library.txt")
_RATINGS_OF_THE_DAY: Final = range(1200, 1700)


def read(path: Path) -> list[puzzles.Puzzle]:
    return list(map(puzzles.Puzzle.from_line, path.read_text(encoding="ascii").splitlines()))


@cache
def by_id() -> Mapping[str, puzzles.Puzzle]:
    return {puzzle.id: puzzle for puzzle in read(FILE)}


def number_of(puzzle: puzzles.Puzzle) -> int:
    """Its line in the file, which only grows."""
    return list(by_id()).index(puzzle.id) + 1


def of_the_day(day: date) -> puzzles.Puzzle:
    """Ids are hashes, so their order is a shuffle that repeats nothing for years."""
    showpieces = _showpieces()
    return showpieces[day.toordinal() % len(showpieces)]


@cache
def theme_counts() -> Mapping[puzzles.Theme, int]:
    return Counter(theme for puzzle in by_id().values() for theme in puzzle.themes)


@cache
def _showpieces() -> list[puzzles.Puzzle]:
    """They start on the lead, so that the hands alone tell the whole story."""
    return [
        puzzle
        for _, puzzle in sorted(by_id().items())
        if puzzle.rating in _RATINGS_OF_THE_DAY and not puzzle.position.to_beat
    ]
