"""A player's progress, and which puzzle comes next. A `user` of None is an anonymous visitor, who has no progress."""

import random
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import Any, Final, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Missing, Refused
from accounts.common.pictures import PictureCards
from accounts.models import User
from engine.catalog import endgames, puzzles
from engine.record import encode
from tables.puzzles import library, skill, wording
from tables.puzzles.models import Attempt

_NEAREST: Final = 20  # the next puzzle is one of so many, nearest to the player's rating


class Result(NamedTuple):
    outcome: str
    change: int  # to the rating


@dataclass
class Progress:
    rating: int = skill.NEWCOMER
    counted: int = 0  # first tries without a hint
    solved: int = 0  # of those
    results: dict[str, Result] = field(default_factory=dict)  # by puzzle, the oldest first


def progress_of(user: User | None) -> Progress:
    progress = Progress()
    attempts = Attempt.objects.filter(user=user) if user else Attempt.objects.none()
    for puzzle, against, outcome in attempts.order_by("ended_at", "pk").values_list(
        "puzzle", "puzzle_rating", "outcome"
    ):
        before, solved = progress.rating, outcome == Attempt.Outcome.SOLVED
        if outcome != Attempt.Outcome.HINTED:
            progress.rating = skill.after_puzzle(before, progress.counted, against, solved=solved)
            progress.counted += 1
            progress.solved += solved
        progress.results[puzzle] = Result(outcome, progress.rating - before)
    return progress


def puzzle_named(puzzle_id: str) -> puzzles.Puzzle:
    if puzzle := library.by_id().get(puzzle_id.lower()):
        return puzzle
    raise Missing("no_such_puzzle", _("There is no such puzzle."))


def todays_puzzle() -> puzzles.Puzzle:
    return library.of_the_day(timezone.localdate())


def next_puzzle(progress: Progress, theme: str = "", *, skipping: str = "") -> puzzles.Puzzle:
    """One that the player has not tried, if any is left."""
    if theme and theme not in puzzles.THEMES:
        raise Refused("unknown_theme", _("There is no such theme."))
    pool = [each for each in library.by_id().values() if each.id != skipping and (not theme or theme in each.themes)]
    untried = [each for each in pool if each.id not in progress.results]
    return random.choice(nsmallest(_NEAREST, untried, key=lambda each: abs(each.rating - progress.rating)) or pool)


def puzzle_url(puzzle: puzzles.Puzzle) -> str:
    return reverse("puzzles:puzzle", args=[puzzle.id])


def position_query(position: endgames.WrittenEndgame) -> dict[str, str | int]:
    """The fields of a `PositionForm`. Seat 0 must be to move."""
    query: dict[str, str | int] = dict(zip(("own", "second", "third"), position.hands, strict=False))
    query["landlord"] = position.landlord
    if position.to_beat:
        query |= {"to_beat": position.to_beat, "passes": position.passes}
    return query if position.rocket_kickers else query | {"no_rocket_kickers": "on"}


def position_url(position: endgames.WrittenEndgame) -> str:
    return reverse("puzzles:position", query=position_query(position))


def diagram(position: endgames.WrittenEndgame) -> list[PictureCards]:
    """The hands with their names. The player's is the last."""
    hands = puzzles.Board.of(*position.read()).hands
    return [PictureCards(wording.seat_name(position, seat), hands[seat]) for seat in reversed(range(len(hands)))]


def position_report(position: endgames.WrittenEndgame) -> dict[str, Any]:
    board = puzzles.Board.of(*position.read())
    return {"position": encode(position), "frame": encode(board.frame())}


def puzzle_report(puzzle: puzzles.Puzzle, progress: Progress) -> dict[str, Any]:
    return {
        "id": puzzle.id,
        "url": puzzle_url(puzzle),
        "rating": puzzle.rating,
        "grade": wording.grade_name(puzzle.rating),
        "themes": [theme_report(theme) for theme in puzzle.themes],
        "attempt": attempt_report(puzzle, progress),
        **position_report(puzzle.position),
    }


def attempt_report(puzzle: puzzles.Puzzle, progress: Progress) -> dict[str, Any] | None:
    result = progress.results.get(puzzle.id)
    return {**result._asdict(), "rating": progress.rating} if result else None


def theme_report(theme: puzzles.Theme) -> dict[str, Any]:
    name, help_text = wording.THEMES[theme]
    return {"code": theme, "name": str(name), "help": str(help_text), "puzzles": library.theme_counts().get(theme, 0)}


def overview(progress: Progress) -> dict[str, Any]:
    return {
        "rating": progress.rating,
        "counted": progress.counted,
        "solved": progress.solved,
        "puzzles": len(library.by_id()),
        "themes": [theme_report(theme) for theme in puzzles.THEMES],
    }
