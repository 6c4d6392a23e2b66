import json
import shlex
import sys
from io import StringIO
from random import Random

import psutil
import pytest
from django.core.management import CommandError, call_command

from engine.catalog import GAMES
from engine.record import replay
from tests.support import ROOT
from tests.tables.records.running import DIZHU
from tests.tables.records.test_arena import arena


def python(source):
    return shlex.join([sys.executable, "-uc", source])


def answering(line):
    return python(f"import sys\nfor _ in sys.stdin: print({line!r})")


@pytest.mark.parametrize("rules", ["--preset wild", "--game chuxiong --variant 4"])
def test_suggest_plays_like_the_level_that_it_runs(rules, monkeypatch):
    suggest = shlex.join([*DIZHU, "suggest", "--json", "--level", "normal", "--seed", "7", "-"])
    # Chuxiong's bids are partly random, and `suggest` starts each one from its seed.
    bots = GAMES["chuxiong"].bots
    normal = bots["normal"]
    monkeypatch.setitem(bots, "normal", lambda view, _random: normal(view, Random(7)))
    options = f"--deals 3 --json {rules}".split()
    assert arena("", suggest, "easy", *options) == arena("normal easy", *options)


@pytest.mark.parametrize("rules", ["--variant swap", "--game chuxiong"])
def test_the_example_plays_on_either_side_from_the_view_and_the_legal_actions(rules):
    example = shlex.join([sys.executable, str(ROOT / "examples" / "bot.py"), "--arena"])
    assert arena(f"--deals 4 {rules}", "normal", example)[2].startswith("field   wins")


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        (python("exit(3)"), "program_ended", "exited with status 3"),
        (python("import time; time.sleep(600)"), "no_answer", "did not answer within 0.2 s"),
        (answering("thinking"), "not_json", "answered 'thinking', which is not a JSON object"),
        (answering("[]"), "not_json", "not a JSON object"),
        (python("while True: print(end='x' * 999)"), "not_json", "xxx…"),
        (answering('{"type": "dance"}'), "illegal_action", "dance"),
        (answering('{"type": "play", "cards": ["3s"]}'), "illegal_action", "which is illegal"),
        (answering('{"seat": 2, "type": "pass"}'), "wrong_seat", "the first seat to act is 0"),
        (answering('{"ok": false, "message": "too new"}'), "record_refused", "too new"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_a_program_that_fails_is_named_with_the_hand_and_is_stopped(command, code, words):
    output, children = StringIO(), psutil.Process().children()
    seconds = "0.2" if code == "no_answer" else "60"
    with pytest.raises(CommandError, match=words):
        call_command("arena", command, "easy", "--json", "--timeout", seconds, stdout=output)
    failure = json.loads(output.getvalue())
    assert (failure["ok"], failure["code"], replay(failure["record"]).steps) == (False, code, ())
    assert set(psutil.Process().children()) <= set(children)


def test_a_record_names_only_the_options_that_are_changed():
    output = StringIO()
    with pytest.raises(CommandError):
        call_command("arena", answering("?"), "easy", "--json", "--variant", "speed", stdout=output)
    assert json.loads(output.getvalue())["record"]["rules"] == {"game": "classic", "mode": "speed"}


@pytest.mark.parametrize("command", ["", "./no-such-bot --fast", "python 'unclosed"])
def test_a_command_that_does_not_start_is_named(command):
    with pytest.raises(CommandError, match="does not start as a program"):
        arena("", command, "easy")
