"""`dizhu make_puzzles`: finds endgame puzzles, or checks those that were found."""

from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from engine.catalog import puzzles
from tables.puzzles import library
from tables.records.command import RecordCommand


class Command(BaseCommand):
    help = (
        "Adds endgame puzzles to a file until it has COUNT, in equal shares of two and three hands, as landlord and "
        "as farmer. It never changes a puzzle that is there, and may be stopped and started again."
    )
    requires_system_checks = []
    suppressed_base_arguments = RecordCommand.suppressed_base_arguments

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="the site's own is tables/puzzles/library.txt")
        parser.add_argument("--count", type=int, default=2100, metavar="COUNT", help="(default: %(default)s)")
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="(default: %(default)s)")
        parser.add_argument("--check", action="store_true", help="add none, but solve and grade each one again")

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            present = library.read(path) if options["check"] or path.exists() else []
            if options["check"]:
                _check(present)
            else:
                present += _add(path, present, options["count"], options["seed"])
        except OSError as error:
            raise CommandError(f"{path}: {error.strerror}") from None
        except ValueError:
            raise CommandError(f"{path} is not a file of puzzles.") from None
        self.stdout.write(f"{path} has {len(present)} puzzles.")


def _check(present: list[puzzles.Puzzle]) -> None:
    progress = tqdm(present, unit="puzzle", leave=False, disable=None)
    if wrong := [each.id for each in progress if puzzles.puzzle_at(puzzles.Board.of(*each.position.read())) != each]:
        raise CommandError(f"These do not come out as the file has them: {' '.join(wrong)}")


def _add(path: Path, present: list[puzzles.Puzzle], total: int, seed: int) -> list[puzzles.Puzzle]:
    ids, kinds = {puzzle.id for puzzle in present}, Counter(map(puzzles.Kind.of, present))
    added: list[puzzles.Puzzle] = []
    progress = tqdm(total=total, initial=len(ids), unit="puzzle", leave=False, disable=None)
    with progress, path.open("a", encoding="ascii", newline="\n", buffering=1) as file:
        for batch in count(len(ids)):
            if len(ids) >= total:
                break
            short = [kind for kind in puzzles.KINDS if kinds[kind] * len(puzzles.KINDS) < total]
            for puzzle in puzzles.find_puzzles(f"{seed}:{batch}", short):
                kind = puzzles.Kind.of(puzzle)
                if puzzle.id not in ids and kinds[kind] * len(puzzles.KINDS) < total:
                    print(puzzle, file=file)
                    added.append(puzzle)
                    ids.add(puzzle.id)
                    kinds[kind] += 1
                    progress.update()
                if len(ids) >= total:
                    break
    return added
