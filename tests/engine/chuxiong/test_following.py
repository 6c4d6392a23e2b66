from tests.engine.chuxiong.positions import objection

ACES = "As As Ah Ah Ac Ac Ad Ad"
JACKS = "Js Js Jh Jh Jc Jc Jd Jd"


def test_as_many_cards_are_played_as_were_led():
    assert objection("As As", holding="Ts Js", plays="Ts") == ("wrong_card_count", {"count": 2})


def test_the_led_suit_is_followed():
    assert objection("As", holding="Ts D", plays="D") == ("must_follow_suit", {"suit": "s", "count": 1})


def test_a_two_follows_trumps_and_not_its_printed_suit():
    assert objection("As", holding="2s Tc", plays="Tc") is None
    assert objection("Th", holding="2s Tc", plays="Tc") == ("must_follow_suit", {"suit": "trumps", "count": 1})


def test_a_short_suit_is_played_out():
    lead, holding = "As As Ks", "Ts Js Tc Jc"
    assert objection(lead, holding=holding, plays="Ts Tc Jc") == ("must_follow_suit", {"suit": "s", "count": 2})
    assert objection(lead, holding=holding, plays="Ts Js Jc") is None


def test_a_pair_draws_a_pair():
    assert objection("As As", holding="Ks Ks Ts Js", plays="Ts Js") == ("must_follow_pairs", {"suit": "s", "count": 1})


def test_a_tractor_draws_a_tractor():
    assert objection("Th Th Jh Jh", holding="Kh Kh Ah Ah X X", plays="Kh Kh X X") == (
        "must_follow_tractor",
        {"suit": "trumps", "length": 2},
    )


def test_a_shorter_tractor_is_not_forced_but_its_pairs_count():
    lead, holding = "Th Th Jh Jh Qh Qh", "Kh Kh Ah Ah 2h 2h D D X"
    assert objection(lead, holding=holding, plays="Kh Kh 2h 2h D D") is None
    assert objection(lead, holding=holding, plays="Kh Kh Ah Ah D X")[0] == "must_follow_pairs"


def test_two_tractors_are_owed_if_any_split_gives_them():
    lead, holding = "D D X X Jh Jh Th Th", "2h 2h 2s 2s 2c 2c 2d 2d Ah Ah"
    assert objection(lead, holding=holding, plays="2h 2h 2s 2s 2c 2c Ah Ah") is None
    assert objection(lead, holding=holding, plays="2h 2h 2s 2s 2c 2c 2d 2d") == (
        "must_follow_tractors",
        {"suit": "trumps", "count": 2, "pairs": 4},
    )


def test_the_short_tractor_of_a_throw_is_owed_when_the_long_one_cannot_be_met():
    lead, holding = "Qh Qh Jh Jh Th Th D D X X", "2s 2s 2c 2c 2d 2d Ah Ah Kh 2h"
    assert objection(lead, holding=holding + " Tc", plays=holding) is None
    assert objection(lead, holding="2s 2s 2c 2c 2d 2d Ah Ah Kh 2h 2h", plays=holding)[0] == "must_follow_tractor"


def test_trumps_alone_against_a_throw_bring_their_pairs():
    lead, holding = "As As Ks", "Th Jh Qh Qh Tc"
    assert objection(lead, holding=holding, plays="Th Jh Qh") == ("must_ruff_with_pairs", {"count": 1})
    assert objection(lead, holding=holding, plays="Th Jh Tc") is None


def test_any_trumps_may_answer_a_plain_pair_or_tractor():
    assert objection("As As", holding="Th Jh Qh Qh", plays="Th Jh") is None
    assert objection("As As Ks Ks", holding="Th Jh Qh Qh Kh", plays="Th Jh Qh Kh") is None


def test_a_dragon_draws_a_dragon_even_a_lower_one():
    assert objection(ACES, holding=JACKS + " D", plays="D Js Js Jh Jh Jc Jc Jd") == ("must_follow_dragon", {})
    assert objection(ACES, holding=JACKS + " D", plays=JACKS) is None


def test_a_dragon_otherwise_draws_trumps_with_their_pairs():
    holding = "D D X 2h 2s 2c Kh Qh Jh Ts"
    assert objection(ACES, holding=holding, plays="D D X 2h 2s 2c Kh Ts")[0] == "must_follow_suit"
    assert objection(ACES, holding=holding, plays="D X 2h 2s 2c Kh Qh Jh")[0] == "must_follow_pairs"
    assert objection(ACES, holding=holding, plays="D D 2h 2s 2c Kh Qh Jh") is None
