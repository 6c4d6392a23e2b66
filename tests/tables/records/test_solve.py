import json

from tests.tables.records.running import one_per_line, run

EXAMPLE = {"hands": ["33K", "A2"], "landlord": 0, "turn": 0}


def solved(given):
    status, lines, errors = run("solve", "--json", "--language", "en", "-", given=given)
    assert errors == []
    return status, [json.loads(line) for line in lines]


def test_it_lists_every_winning_move_or_none():
    endgames = [
        EXAMPLE,
        {"hands": ["34", "A2"], "landlord": 1, "turn": 0, "name": "lost"},
        {"hands": ["45", "36K", "A"], "landlord": 0, "turn": 1, "to_beat": "7", "passes": 1},
        {"hands": ["k 10 10 ", "Ａ２"], "landlord": 0, "turn": 0},
    ]
    expected = [["33"], [], ["K", "pass"], ["TT"]]
    assert solved(one_per_line(*endgames)) == (0, [{"moves": moves} for moves in expected])


def test_it_reads_an_indented_file_in_utf_16_and_speaks_chinese():
    assert run("solve", "-", given=json.dumps(EXAMPLE, indent=2).encode("utf-16")) == (0, ["必胜的出法：33"], [])


def test_a_bad_endgame_is_refused_with_its_cause_and_the_next_is_answered():
    changes = [
        ({"hands": ["33"]}, "bad_endgame", "hands"),
        ({"turn": 2}, "bad_endgame", "turn"),
        ({"landlord": None}, "bad_endgame", "landlord"),
        ({"to_beat": "45"}, "bad_endgame", "to_beat"),
        ({"passes": 1}, "bad_endgame", "passes"),
        ({"hands": ["33", "3s"]}, "bad_ranks", "hands[1]"),
        ({"hands": ["", "3"]}, "bad_hand_size", "hands[0]"),
        ({"hands": ["X", "X"]}, "too_many_of_a_rank", "X"),
    ]
    cut_short = b'{"hands": ["33K",\n'
    status, answers = solved(cut_short + one_per_line(*(EXAMPLE | change for change, _, _ in changes), EXAMPLE))
    assert (status, answers[0]["code"], answers[-1]) == (1, "bad_json", {"moves": ["33"]})
    for answer, (_, code, cause) in zip(answers[1:-1], changes, strict=True):
        assert answer["code"] == code
        assert cause in answer["message"]
