from collections import Counter
from datetime import date, timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from engine.catalog import puzzles
from tables.puzzles import library

SHIPPED = library.read(library.FILE)


def make_puzzles(*arguments):
    call_command("make_puzzles", *map(str, arguments), stdout=StringIO())


def test_it_has_enough_of_every_kind_and_theme():
    assert len(library.by_id()) == len(SHIPPED) >= 2000
    assert min(Counter(map(puzzles.Kind.of, SHIPPED))[kind] for kind in puzzles.KINDS) >= 500
    assert min(library.theme_counts().get(theme, 0) for theme in puzzles.THEMES) >= 25
    assert sum(bool(puzzle.themes) for puzzle in SHIPPED) >= 0.99 * len(SHIPPED)


@pytest.mark.parametrize(("name", "theme"), [("fpfr6m", "force"), ("blqpdc", "shape"), ("fikjuu", "bomb")])
def test_a_theme_names_the_idea_of_the_first_move(name, theme):
    assert puzzles.puzzle_at(puzzles.Board.of(*library.by_id()[name].position.read())).themes == (theme,)


def test_a_page_calls_a_puzzle_by_its_number(client, db):
    number, puzzle = next((n, each) for n, each in enumerate(SHIPPED, 1) if each.position.to_beat)  # never today's
    assert f"<h1>残局第 {number} 题 " in client.get(f"/puzzles/{puzzle.id}/").text


def test_links_stay_the_same():
    assert library.by_id()["3gt637"].position.hands == ("5KA", "A", "662")


def test_a_sample_comes_out_the_same_when_solved_and_graded_again():
    for puzzle in SHIPPED[::50]:
        assert puzzle.position.solve() == [puzzle.key]
        assert puzzles.puzzle_at(puzzles.Board.of(*puzzle.position.read())) == puzzle


def test_no_puzzle_of_the_day_comes_twice_in_a_year():
    assert len({library.of_the_day(date(2030, 1, 1) + timedelta(days)).id for days in range(366)}) == 366


def test_the_command_adds_to_a_file_and_checks_it(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(f"{SHIPPED[0]}\n")
    make_puzzles(path, "--count", 2)
    kept, added = library.read(path)
    assert kept == SHIPPED[0] != added
    make_puzzles(path, "--check")

    path.write_text(str(added).replace(f" {added.key} {added.rating}", f" 3333 {added.rating}"))
    with pytest.raises(CommandError, match=added.id):
        make_puzzles(path, "--check")
    path.write_text("something else\n")
    with pytest.raises(CommandError, match="not a file of puzzles"):
        make_puzzles(path)
