import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.record import replay
from tests.tables.records.running import one_per_line, played, run, start


def suggestions(*records, options=()):
    status, lines, errors = run("suggest", "--json", *options, "-", given=one_per_line(*records))
    assert errors == []
    return status, [json.loads(line) for line in lines]


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_a_suggestion_is_the_next_action_of_its_record(level):
    records = [played(game, actions=count) for game in ("classic", "chuxiong") for count in range(15)]
    records.append(played(mode="swap", actions=1))
    status, actions = suggestions(*records, options=("--level", level))
    assert status == 0
    for record, action in zip(records, actions, strict=True):
        before = replay(record)
        after = replay(record | {"actions": [*record["actions"], action]})
        assert after.steps[-1].seat == before.game.turn(before.state)[0]


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_with_a_seed_neither_the_place_in_the_input_nor_hidden_cards_matter(level):
    records = [played(game, actions=0, seed=seed) for game in ("classic", "chuxiong") for seed in range(10)]
    twins = json.loads(json.dumps(records))
    for twin in twins:
        twin["deal"]["hands"][1:] = reversed(twin["deal"]["hands"][1:])
    _, actions = suggestions(*records, *reversed(twins), options=("--seed", "7", "--level", level))
    assert len(actions) == 40
    assert actions == actions[::-1]


def test_it_suggests_each_kind_of_action_with_robbing_raises_and_wild_cards():
    records = [played(actions=count, bidding="rob", raises="everyone", wild=True) for count in range(12)]
    status, actions = suggestions(*records)
    assert status == 0
    assert [*records[-1]["actions"]] == actions[:-1]


def test_each_line_is_answered_before_the_next_is_sent():
    line = one_per_line(played(actions=0))
    with start("suggest", "--json", "-") as process, ThreadPoolExecutor(1) as reader:
        answers = []
        try:
            for sent in (b"hello\n", line, b'{"format": 1,\n', line):
                process.stdin.write(sent)
                process.stdin.flush()
                answers.append(json.loads(reader.submit(process.stdout.readline).result(timeout=120)))
        finally:
            process.stdin.close()
    assert [answer.get("code", answer.get("seat")) for answer in answers] == ["bad_json", 0, "bad_json", 0]


def test_a_finished_or_refused_record_gets_no_action():
    out_of_turn = played(actions=0) | {"actions": [{"seat": 2, "type": "pass"}]}
    assert suggestions(played(), out_of_turn) == (
        1,
        [
            {"ok": False, "at": None, "code": "hand_over", "message": "本局已经结束。"},
            {"ok": False, "at": 0, "code": "not_your_turn", "message": "还没轮到你。"},
        ],
    )


def test_a_level_without_a_bot_is_told_the_levels_that_have_one():
    status, [answer] = suggestions(played(actions=0), options=("--level", "master"))
    assert (status, answer["code"]) == (1, "unknown_level")
    assert "easy, normal, expert" in answer["message"]


def test_without_json_the_action_is_in_words():
    record = played(actions=0) | {"actions": [{"seat": 0, "type": "bid", "value": 3}]}
    status, [line], _ = run("suggest", "-", given=one_per_line(record))
    assert status == 0
    assert line.startswith("0 号位 出 ")
