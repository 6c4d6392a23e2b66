"""Robbing, raises and the open hand."""

from random import Random

import pytest

from engine.classic import CLASSIC
from engine.classic.actions import Call, Double, Pass, Raise, Rob
from engine.classic.rules import PRESETS
from engine.record import decode_rules
from tables.wording.hands import action_text_after
from tests.engine.classic.positions import dealt, played, refusal, said, screen, spelled, to_act

HAPPY, CONTEST = PRESETS["happy"].rules, PRESETS["contest"].rules
STRONG, WEAK = "DX2222AAAKKKQQQJJ", "3344577889JJQ5K36"


def at_stake(state, seat):
    figure = screen(state, seat).at_stake
    return figure.points, {item.code: item.value for item in figure.items}


@pytest.mark.parametrize(
    ("words", "landlord", "bid"),
    [
        ("call pass pass", 0, 1),
        ("pass pass call", 2, 1),
        ("call rob pass pass", 1, 2),
        ("call rob rob pass", 2, 4),
        ("call rob rob rob", 0, 8),
        ("pass call rob rob", 1, 4),
        ("pass pass pass", None, 0),
    ],
)
def test_the_last_to_call_or_rob_is_landlord_and_each_rob_doubles(words, landlord, bid):
    state = said(dealt(bidding="rob"), words)
    assert (state.landlord, state.bid, state.phase) == (landlord, bid, "play" if bid else "over")


def test_the_view_offers_what_may_be_said_and_the_rest_is_refused():
    state = dealt(bidding="rob")
    assert (screen(state, 0).choices, screen(state, 1).choices) == ((Pass(), Call()), ())
    assert screen(said(state, "call"), 1).choices == (Pass(), Rob())
    assert screen(said(state, "pass call pass"), None).calls == ("no_call", "call", "no_rob")
    assert [refusal(said, state, words) for words in ("rob", "call call", "2")] == [
        "nobody_called",
        "already_called",
        "no_points_bidding",
    ]
    assert refusal(said, dealt(), "call") == "no_robbing"


def test_a_pass_is_worded_by_what_it_declines():
    state = dealt(bidding="rob")
    assert [action_text_after(CLASSIC, before, Pass()) for before in (state, said(state, "call"))] == ["不叫", "不抢"]


def test_both_jokers_may_pass_only_the_last_word():
    state = dealt("XD", bidding="rob", jokers_must_bid=True)
    assert refusal(said, state, "pass") == "jokers_must_call"
    assert CLASSIC.default_action(to_act(state)) == Call()
    assert said(state, "call rob pass pass").landlord == 1


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"doubling": True, "bidding": "rob"}, "doubling_with_rob"),
        ({"doubling": True, "raises": "farmers"}, "doubling_with_raises"),
        ({"wild": True, "mode": "swap"}, "wild_needs_full_mode"),
    ],
)
def test_rules_that_clash_are_refused(options, code):
    assert refusal(decode_rules, {"game": "classic", **options}) == code


@pytest.mark.parametrize(
    ("rules", "words", "answers"),
    [(HAPPY, "pass pass call", (Raise(1), Raise(4))), (CONTEST, "pass pass 1", (Double(False), Double(True)))],
)
def test_a_secret_answer_shows_to_nobody_else_until_all_have_answered(rules, words, answers):
    asked = said(dealt(**rules), words)
    for seat in asked.turn:
        low, high = (CLASSIC.apply(asked, seat, answer) for answer in answers)
        assert screen(low, seat) != screen(high, seat)
        assert at_stake(low, seat) == at_stake(high, seat)
        for viewer in {None, 0, 1, 2} - {seat}:
            assert CLASSIC.view(low, viewer) == CLASSIC.view(high, viewer)
            assert screen(low, viewer) == screen(high, viewer)
            assert screen(low, viewer).answered[seat]


def test_the_farmers_double_before_the_kitty_is_shown_and_only_then_may_the_landlord():
    state = said(dealt(**CONTEST), "1 pass pass")
    assert (state.turn, screen(state, 0).kitty) == ((1, 2), None)
    assert said(state, "no no").phase == "play"
    doubled = said(state, "no double")
    assert (doubled.turn, screen(doubled, 0).doubles, screen(doubled, 0).kitty) == ((0,), (None, False, True), None)
    redoubled = said(doubled, "double")
    assert screen(redoubled, 0).factors == (1, 1, 4)
    assert at_stake(redoubled, 2) == (4, {"stake": 1, "doubled": 2, "redoubled": 2})


def test_raises_and_an_open_hand_multiply_outside_the_cap():
    state = said(dealt("3333444455556666X", kitty="D77", stake=3, cap=8, **HAPPY), "call rob pass rob")
    assert (state.phase, len(state.hands[0]), screen(state, 1).open_hand) == ("raise", 20, None)
    state = said(state, "x2 x1 x4 show")
    assert screen(state, None).open_hand == state.hands[0]
    shared = {"stake": 3, "robs": 4, "open_hand": 2, "landlord_raise": 2}
    assert at_stake(state, 2) == (192, {**shared, "own_raise": 4})
    assert at_stake(state, 0) == at_stake(state, None) == (240, {**shared, "farmers": 5})

    state = played(state, " pass pass ".join(["3333", "4444", "5555", "6666", "XD", "77"]))
    outcome = CLASSIC.outcome(state)
    assert outcome.scores == (1920, -384, -1536)
    assert at_stake(state, 1) == (384, {**shared, "capped": 8})
    codes = "stake robs bombs rocket spring capped raised raised open_hand"
    assert [item.code for item in outcome.items] == codes.split()


def test_a_time_out_never_raises_the_stakes():
    state, words = dealt(STRONG, **HAPPY), ""
    assert CLASSIC.default_action(to_act(state)) == Pass()
    state = said(state, "call")
    while state.phase != "play":
        words += " " + (word := spelled(CLASSIC.default_action(to_act(state))))
        state = said(state, word)
    assert words == " pass pass x1 x1 x1 hide"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_raises_the_stakes_on_a_strong_hand_only(level):
    def words_of(state):
        return {spelled(CLASSIC.bots[level](to_act(state), Random(seed))) for seed in range(20)}

    assert "rob" in words_of(said(dealt("", STRONG, **HAPPY), "call"))
    assert words_of(said(dealt("", WEAK, **HAPPY), "call")) == {"pass"}
    for hand, kitty, raised, shown in (STRONG, "JT9", "x4", "show"), (WEAK, "T6K", "x1", "hide"):
        state = said(dealt(hand, kitty=kitty, **HAPPY), "call pass pass")
        assert (words_of(state), words_of(said(state, "x1 x1 x1"))) == ({raised}, {shown})
