import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.tables.records.running import run


def arena(arguments, *more):
    output = StringIO()
    call_command("arena", *arguments.split(), *more, stdout=output)
    return output.getvalue().splitlines()


def test_it_prints_both_levels_with_intervals():
    lines = arena("normal easy --game chuxiong --variant 4 --deals 3")
    assert lines[0] == "3 deals from every seat, 12 hands; 95% intervals"
    for level, line in zip(("normal", "easy"), lines[1:], strict=True):
        assert re.fullmatch(rf"{level} +wins [\d.]+% ± [\d.]+% and scores [+-][\d.]+ ± [\d.]+ stakes a hand", line)


def test_it_plays_a_preset():
    assert arena("normal easy --preset wild --deals 3")[0].startswith("3 deals")


def test_it_needs_no_data_folder_and_no_locale():
    status, lines, errors = run("arena", "normal", "easy", "--game", "chuxiong", "--deals", "2")
    assert (status, len(lines), errors) == (0, 3, [])


def test_a_seed_repeats_the_figures_and_the_rules_count():
    def score(*more):
        [line] = arena("easy normal --game chuxiong --deals 8 --json", *more)
        return json.loads(line)["challenger"]["score"]

    assert score() == score("--rules", '{"stake": 7}')
    assert score() != score("--seed", "1")
    assert score() != score("--rules", '{"payouts": {"made": 50}}')


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("master easy --game chuxiong", "no level 'master'. Choose from: easy, normal, expert."),
        ("normal normal --game chuxiong --variant 6", "no variant '6'. Choose from: 3, 4, 5."),
        ("normal normal --deals 1", "at least 2 deals"),
        ("normal normal --rules [1", "takes a JSON object"),
        ("normal normal --rules [1]", "takes a JSON object"),
        ('normal normal --rules {"cap":3}', "“cap” is unknown or has a value"),
        ('normal normal --rules {"game":"chuxiong"}', "Choose the game with --game"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(CommandError, match=re.escape(message)):
        arena(arguments)
