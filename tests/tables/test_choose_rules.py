from types import SimpleNamespace

import pytest
from django.utils import translation

from engine.catalog import GAMES
from engine.record import encode
from tables.forms import RulesForm
from tests.support.forms import form_in

CLASSIC, CHUXIONG = GAMES["classic"], GAMES["chuxiong"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def chosen(game, data, prefix=None):
    form = RulesForm(game, data, prefix)
    assert form.is_valid(), form.errors
    return form.rules | form.options


def untouched(game):
    """What a browser sends when nothing on the form is changed."""
    return form_in(SimpleNamespace(text=f"<form>{RulesForm(game)}</form>"))


@every_game
def test_missing_fields_take_their_defaults(game):
    form = RulesForm(game, {})
    assert form.is_valid()
    assert (form.rules, form.options) == (encode(game.rules_type()), encode(game.options_type()))


@every_game
def test_an_untouched_form_gives_the_defaults(game):
    assert chosen(game, untouched(game)) == chosen(game, {})


@every_game
def test_every_pill_can_be_chosen(game):
    for name, field in RulesForm(game).fields.items():
        pills = [value for value, _ in getattr(field, "choices", []) if value]
        assert len({str(chosen(game, {name: value})) for value in pills}) == len(pills)


def test_choosing_a_preset_needs_no_other_field_to_change():
    room = chosen(CLASSIC, untouched(CLASSIC) | {"preset": "room"})
    assert (room["all_pass"], room["doubling"], room["jokers_must_bid"]) == ("showdown", True, True)
    assert (room["counter"], room["first_bidder"]) == (True, "winner")


def test_an_advanced_option_overrides_the_preset():
    room = chosen(CLASSIC, {"preset": "room", "doubling": "false", "rocket_kickers": "false", "cap": "16"})
    assert (room["doubling"], room["rocket_kickers"], room["cap"], room["counter"]) == (False, False, 16, True)


def test_an_option_that_was_changed_by_hand_outlasts_a_change_of_preset():
    happy = chosen(CLASSIC, untouched(CLASSIC) | {"preset": "happy", "raises": "farmers", "cap": "8"})
    assert (happy["bidding"], happy["raises"], happy["open_hand"], happy["cap"]) == ("rob", "farmers", True, 8)


def test_an_empty_field_follows_the_preset():
    assert chosen(CLASSIC, {"preset": "room", "doubling": ""})["doubling"]


def test_a_nested_option_changes_alone():
    rules = chosen(CHUXIONG, {"club-players": "5", "club-payouts.made": "３", "club-stake": ""}, prefix="club")
    assert (rules["players"], rules["stake"], rules["payouts"]["made"], rules["payouts"]["spring"]) == (5, 1, 3, 4)


def test_the_preset_the_variant_and_the_stake_come_first():
    assert [field.name for field in RulesForm(CLASSIC).headline_fields] == ["preset", "mode", "stake"]
    form = RulesForm(CHUXIONG)
    assert [field.name for field in form.headline_fields] == ["players", "stake"]
    assert {field.name.partition(".")[0] for field in form.advanced_fields} == {"payouts"}


@pytest.mark.parametrize("stake", ["0", "101", "1.5", "many", " ", "9" * 5000])
def test_a_bad_number_is_told_its_range(stake):
    assert RulesForm(CLASSIC, {"stake": stake}).errors == {"stake": ["请输入 1 到 100 之间的整数。"]}


@pytest.mark.parametrize("name", ["mode", "preset", "cap", "doubling"])
def test_a_value_that_is_not_offered_is_refused(name):
    with translation.override("en"):
        form = RulesForm(CLASSIC, {name: "7"})
        assert form.errors == {name: ["Choose one of the options shown."]}
    assert form.has_advanced_errors == (name in ("cap", "doubling"))
