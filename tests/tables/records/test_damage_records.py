"""Randomly damaged records: each is answered or refused in one line, and none crashes the command."""

import json
from copy import deepcopy
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from engine.cards import pack_of
from engine.errors import Malformed
from engine.record import decode_action, decode_rules
from tests.tables.records.running import one_per_line, proved, run

RECORDS = [proved(mode="swap", actions=8), proved(actions=5), proved("chuxiong", players=4, actions=12)]
ODD_VALUES = [
    *(None, True, 0, -1, 1, 7, 1.0, 2**70, float("nan"), float("inf")),
    *("", "3s", "3s\n", "X", "spring", "chuxiong", "%(x)s {0}", "\ud800", "a\nb\u2028c", "０" * 64, "x" * 5000),
    *([], {}, [[]], ["3s"] * 60, [None] * 3, {"type": "pass"}, {"\n\udc00": 1}),
    json.loads("[" * 300 + "]" * 300),
]


def places_in(value):
    keys = value.keys() if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        if key not in ("hands", "kitty"):  # the cards would crowd out all other places
            yield from places_in(value[key])


def with_an_odd_value(random):
    record = deepcopy(random.choice(RECORDS))
    hands = record["deal"]["hands"]
    parent, key = random.choice([*places_in(record), (hands, 0), (hands[1], 0)])
    match random.randrange(6):
        case 0:
            del parent[key]
        case 1 if isinstance(parent, dict):
            parent[random.choice([value for value in ODD_VALUES if isinstance(value, str)])] = 1
        case _:
            parent[key] = random.choice(ODD_VALUES)
    return record


def with_damaged_bytes(random):
    text = json.dumps(random.choice(RECORDS), indent=random.choice([None, 2]))
    data = text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
    start = random.randrange(len(data))
    rest = data[start + random.choice([0, 1, 40, len(data)]) :]
    return data[:start] + random.randbytes(random.randrange(4)) + rest


def answers(folder, data, *arguments):
    path, output, errors = folder / "records", StringIO(), StringIO()
    path.write_bytes(data)
    try:
        call_command(*arguments, path, stdout=output, stderr=errors)
    except SystemExit as stop:
        return stop.code, output.getvalue().splitlines(), errors.getvalue().splitlines()
    return 0, output.getvalue().splitlines(), errors.getvalue().splitlines()


@pytest.mark.parametrize("command", ["replay", "suggest"])
def test_any_value_in_any_place_gets_one_line(tmp_path, command):
    random = Random(command)
    data = one_per_line(*(with_an_odd_value(random) for _ in range(600)))

    status, lines, errors = answers(tmp_path, data, command, "--json")
    refusals = [answer for answer in map(json.loads, lines) if answer.get("ok") is False]
    assert (status, len(lines), errors) == (1, 600, [])
    assert {"bad_proof", "bad_deal", "bad_option", "malformed_action"} <= {refusal["code"] for refusal in refusals}
    assert max(len(refusal["message"]) for refusal in refusals) < 200
    assert len(answers(tmp_path, data, command)[2]) == len(refusals)


def test_damaged_bytes_are_refused_or_change_no_card(tmp_path):
    random = Random(1)
    sound = answers(tmp_path, one_per_line(*RECORDS), "replay", "--json")[1]
    for _ in range(300):
        status, lines, errors = answers(tmp_path, with_damaged_bytes(random), "replay", "--json")
        assert len(lines + errors) == 1 or status == 1
        assert status == 1 or lines[0] in sound


def test_only_the_54_names_are_cards():
    game, _ = decode_rules({"game": "classic"})
    random, letters = Random(1), "23456789TJQKAXDshcd10tqxSH \n\0♠３\ud800"
    names = {"".join(random.choices(letters, k=random.randrange(4))) for _ in range(40_000)}

    def is_read(name):
        try:
            return decode_action(game, {"type": "play", "cards": [name]}).cards == (name,)
        except Malformed:
            return False

    assert set(filter(is_read, names)) == set(pack_of("3456789TJQKA2"))


def test_the_command_tells_a_proved_deal_from_a_forged_one():
    forged = proved(seed=2) | {"proof": proved(seed=1)["proof"]}
    status, lines, errors = run("replay", "--language", "en", "-", given=one_per_line(proved(), forged))
    assert (status, lines.count("    The deal follows from the record’s proof.")) == (1, 1)
    assert errors == ["Record at line 2: These are not the cards that the proof's seed and randomness deal."]
