"""Each named case is a hand record with the result that replaying it must give."""

import json
from pathlib import Path

import pytest

from engine.record import RecordRefused, replay

FILES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def result_of(record):
    try:
        hand = replay(record)
    except RecordRefused as refused:
        return {"ok": False, "at": refused.at}
    game, state = hand.game, hand.state
    outcome = game.outcome(state)
    return {
        **game.summary(state),
        "ok": True,
        "turn": list(game.turn(state)),
        "hands": [sorted(cards) for cards in game.reveal(state).hands],
        "scores": outcome and list(outcome.scores),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rules']['game']}: {case['name']}")
def test_a_named_case_replays_as_expected(case):
    result = result_of(case)
    assert {key: result.get(key) for key in case["expect"]} == case["expect"]
