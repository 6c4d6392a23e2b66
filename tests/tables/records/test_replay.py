import json

import pytest

from tests.support import ROOT
from tests.tables.records.running import one_per_line, played, run, start

CASES = ROOT / "tests" / "engine" / "cases"


def test_every_named_case_gets_its_answer():
    cases = [json.loads(line) for path in CASES.glob("*.jsonl") for line in path.read_text("utf-8").splitlines()]
    status, lines, errors = run("replay", "--json", "-", given=one_per_line(*cases))
    assert cases
    assert (status, errors) == (1, [])
    for case, answer in zip(cases, map(json.loads, lines), strict=True):
        if answer["ok"]:
            answer["hands"] = [sorted(hand) for hand in answer["hands"]]
        else:
            assert answer["code"]
            assert answer["message"].endswith("。")
        assert {key: answer[key] for key in case["expect"]} == case["expect"], case["name"]


def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path):
    record, path = played("chuxiong"), tmp_path / "hand.json"
    path.write_text(json.dumps(record, indent=4), encoding="utf-16", newline="\r\n")
    status, lines, errors = run("replay", "--json", str(path))
    assert (status, lines, errors) == run("replay", "--json", "-", given=one_per_line(record))
    assert (status, json.loads(lines[0])["phase"]) == (0, "over")


def test_each_line_gets_one_line_whatever_it_holds():
    good, odd = played(), played() | {"rules": {"game": "classic", "a\n\u2028b": 1}}
    given = b'{"format": 1,\n' + one_per_line(good, odd, None) + b"\x80\x81\n" + one_per_line(good)
    status, lines, errors = run("replay", "--json", "-", given=given)
    assert [json.loads(line).get("code") for line in lines] == [
        "bad_json",
        None,
        "bad_option",
        "not_a_record",
        "bad_json",
        None,
    ]
    assert (status, errors) == (1, [])


def test_the_account_is_in_chinese():
    status, lines, _ = run("replay", "-", given=one_per_line(played(mode="swap"), played("chuxiong", players=4)))
    assert status == 0
    assert lines[0] == "经典斗地主 · 换三张"
    assert "楚雄大斗地主 · 四人" in lines
    assert lines.count("得分") == 2
    assert not any("a" <= letter <= "z" for letter in "".join(lines))


def test_an_unfinished_account_in_english_says_whose_turn_it_is():
    record = played(actions=0) | {"actions": [{"seat": 0, "type": "bid", "value": 1}]}
    status, lines, _ = run("replay", "--language", "en", "-", given=one_per_line(record))
    assert status == 0
    assert {"    Seat 0 bids 1", "Unfinished. To act: Seat 1"} <= set(lines)


def test_a_refused_action_is_placed_and_explained():
    record = played(actions=0) | {"actions": [{"seat": 2, "type": "pass"}]}
    assert run("replay", "-", given=one_per_line(record)) == (1, [], ["第 1 行的牌谱，actions[0]：还没轮到你。"])


@pytest.mark.parametrize(("name", "reason"), [("empty", "输入是空的"), ("missing", "找不到文件"), (".", "无法读取")])
def test_no_input_gets_a_reason(tmp_path, name, reason):
    (tmp_path / "empty").write_text("\n \n")
    status, lines, [error] = run("replay", "--json", str(tmp_path / name))
    assert (status, lines) == (1, [])
    assert error.startswith(reason)


def test_a_closed_pipe_is_quiet():
    with start("replay", "-") as process:
        process.stdout.close()
        process.stdin.write(one_per_line(played()))
        process.stdin.close()
        assert process.stderr.read() == b""
