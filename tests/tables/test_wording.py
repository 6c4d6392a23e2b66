import ast
import re
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from django.utils import translation
from msgspec import inspect

import engine
from engine.catalog import GAMES
from engine.chuxiong.payouts import RowKey
from engine.chuxiong.units import SUITS_IN_PLAY, TRUMP_CHOICES
from engine.classic.shapes import SHAPES
from engine.errors import IllegalAction
from engine.game import Remark
from engine.record import decode_rules, encode
from tables import wording
from tables.wording import cards, games, hands
from tables.wording.games import LABELS
from tables.wording.hands import REFUSALS, REMARKS, ROWS_LOST, ROWS_WON

NAMES = ["甲", "乙", "丙", "丁", "戊"]
SAMPLE_FACTS = {"seat": 1, "suit": "s", "shape": "pair", "cards": ("Ts", "X"), "key": "made", "field": "甲"}
ENGLISH_WORD = re.compile(r"[a-z]{2}")

both_languages = pytest.mark.parametrize("language", ["en", "zh-hans"])


@pytest.fixture(autouse=True)
def chinese():
    with translation.override("zh-hans"):
        yield


def calls_of(*classes):
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in classes:
                yield node


def samples(names):
    return {name: SAMPLE_FACTS.get(name, 2) for name in names}


def every_refusal():
    for call in calls_of("IllegalAction", "Malformed"):
        given = samples(keyword.arg for keyword in call.keywords)
        if isinstance(call.args[0], ast.Constant):
            yield IllegalAction(call.args[0].value, **given)
        else:  # decoding is told which code to raise
            yield from (IllegalAction(use.args[2].value, **given) for use in calls_of("_convert"))


def every_remark():
    for call in calls_of("Remark"):
        yield Remark(call.args[0].value, samples(key.value for given in call.args[1:] for key in given.keys))


def every_option(struct, prefix=""):
    for field in struct.fields:
        if isinstance(field.type, inspect.StructType):
            yield from every_option(field.type, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, getattr(field.type, "values", [field.default])


def assert_worded(text, language):
    assert text
    assert "%" not in text
    assert "_" not in text
    assert language == "en" or not ENGLISH_WORD.search(text.replace("format", "")), text


def test_every_code_of_the_engine_has_wording_and_no_wording_is_left_over():
    assert {refusal.code for refusal in every_refusal()} == set(REFUSALS)
    assert {remark.code for remark in every_remark()} == set(REMARKS)
    assert {shape.code for shape in SHAPES} == set(cards.SHAPES)
    assert {*SUITS_IN_PLAY, *TRUMP_CHOICES} == set(cards.SUITS)
    assert set(get_args(RowKey)) == {*ROWS_WON, *ROWS_LOST}
    assert set(GAMES) == set(games.TITLES)
    stored = {"house", "current"}  # forms offer a club's or a tournament's saved rules as presets
    assert {name for game in GAMES.values() for name in game.presets} | stored == set(games.PRESET_LABELS)


@both_languages
def test_every_sentence_is_given_the_facts_that_it_needs(language):
    with translation.override(language):
        texts = [(refusal, wording.refusal_text(refusal)) for refusal in every_refusal()]
        texts += [(remark, wording.remark_text(remark, NAMES)) for remark in every_remark()]
        for said, text in texts:
            assert_worded(text, language)
            assert text != hands.sentence({}, said.code, said.facts, NAMES)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_and_value_has_wording(game):
    for struct in (game.rules_type, game.options_type):
        for path, values in every_option(inspect.type_info(struct)):
            assert path in LABELS
            for value in values:
                assert_worded(wording.option_label(path) + wording.option_help(path), "zh-hans")
                assert_worded(wording.value_label(path, value), "zh-hans")


@both_languages
@pytest.mark.parametrize(
    "given",
    [{"game": "classic", "mode": "swap", "doubling": True, "all_pass": "showdown"}, {"game": "chuxiong", "players": 4}],
)
def test_whole_hands_are_worded(given, language):
    game, rules = decode_rules(given)
    said, done = [], []
    for number in range(6):
        state = game.start(rules, game.deal(rules, bytes([number]) * 32, 0))
        while turn := game.turn(state):
            view = game.view(state, turn[0])
            action = game.bots["normal"](view, Random(number))
            before, state = state, game.apply(state, turn[0], action)
            done.append((encode(action), view.phase))
            said += [*game.preview(view, action), *game.remarks(before, state)]
        said += [game.outcome(state).headline, *game.outcome(state).items]
    with translation.override(language):
        for remark in said:
            assert_worded(wording.remark_text(remark, NAMES), language)
        for action, phase in done:
            assert_worded(wording.action_text(action, phase), language)


def test_a_refusal_names_the_duty():
    assert (
        wording.refusal_text(IllegalAction("must_follow_pairs", suit="s", count=1))
        == "你有黑桃对子，必须跟对子（1 对）。"
    )


def test_english_has_its_plurals():
    with translation.override("en"):
        one, two = (wording.refusal_text(IllegalAction("must_follow_pairs", suit="s", count=count)) for count in (1, 2))
    assert one == "You hold a pair of spades and must play it."
    assert two == "You hold pairs of spades and must play 2 of them."


def test_a_score_reads_as_short_lines():
    assert wording.remark_text(Remark("bombs", {"count": 2, "factor": 4}), NAMES) == "炸弹 2 个 ×4"
    assert wording.remark_text(Remark("doubled", {"seat": 2, "factor": 2}), NAMES) == "丙 加倍 ×2"
    assert wording.remark_text(Remark("score_payout", {"key": "spring", "payout": -4}), NAMES) == "打春天失败 ×4"


def test_what_has_no_wording_is_spelled_out():
    assert wording.refusal_text(IllegalAction("must_meld")) == "Must meld"
    assert wording.refusal_text(IllegalAction("too_low")) == "Too low"
    assert wording.remark_text(Remark("melded", {"seat": 0, "cards": ("Th",)}), NAMES) == "Melded: 甲, ♥10"
    assert (wording.option_label("wild_cards"), wording.option_help("wild_cards")) == ("Wild cards", "")
    assert wording.game_title("four_handed") == "Four handed"


def test_a_table_is_titled_by_game_and_variant():
    assert wording.table_title({"game": "classic"}) == "经典斗地主"
    assert wording.table_title({"game": "classic", "mode": "swap"}) == "经典斗地主 · 换三张"
    assert wording.table_title({"game": "chuxiong", "players": 4}) == "楚雄大斗地主 · 四人"


def test_the_rules_in_force_include_defaults_and_table_options():
    described = wording.describe({"game": "classic", "cap": 16}, {"counter": True})
    assert described[:2] == [("模式", "经典"), ("底分", "1")]
    assert {("倍数封顶", "×16"), ("记牌器", "开"), ("叫三分后加倍", "关")} <= set(described)


def test_only_the_payouts_that_were_changed_are_listed():
    described = wording.describe({"game": "chuxiong", "payouts": {"made": 3, "spring": 4}}, {})
    assert described == [("人数", "三人"), ("底分", "1"), ("倍数：达到叫分", "×3")]


def test_bots_are_labelled_and_differ_by_seat():
    names = {wording.bot_name("normal", seat) for seat in range(5)}
    assert len(names) == 5
    assert all("机器人" in name for name in names)
