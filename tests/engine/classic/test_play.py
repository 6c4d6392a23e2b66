import pytest

from engine.classic import CLASSIC
from engine.classic.actions import Play
from tests.engine.classic.positions import played, playing, refusal


def items(state):
    return [(item.code, *item.facts.values()) for item in CLASSIC.outcome(state).items]


@pytest.mark.parametrize(
    ("lead", "answer", "code"),
    [
        ("55", "67", "not_a_shape"),
        ("55", "A", "wrong_shape"),
        ("5555", "AA", "wrong_shape"),
        ("34567", "456789", "wrong_length"),
        ("55", "55", "too_low"),
        ("666A", "5552", "too_low"),
        ("XD", "2222", "rocket_beats_all"),
    ],
)
def test_a_refused_answer_says_why(lead, answer, code):
    assert refusal(played, playing(lead + "K", answer, "K"), f"{lead} {answer}") == code


def test_a_play_needs_cards():
    assert refusal(CLASSIC.apply, playing("3", "4", "5"), 0, Play(())) == "no_cards"


def test_after_two_passes_the_owner_must_lead():
    assert refusal(played, playing("34", "56", "78"), "3 5 pass pass pass") == "leader_cannot_pass"


def test_both_jokers_are_kickers_only_where_the_rules_allow():
    assert played(playing("3333XD", "4", "5"), "3333XD").phase == "over"
    assert refusal(played, playing("3333XD", "4", "5", rocket_kickers=False), "3333XD") == "rocket_as_kickers"


def test_each_farmer_pays_stake_times_bid():
    state = played(playing("3A", "45", "67", bid=2, stake=5), "3 4 pass A")
    outcome = CLASSIC.outcome(state)
    assert (outcome.headline.code, outcome.scores) == ("landlord_won", (20, -10, -10))
    assert outcome.roles == ("landlord", "farmer", "farmer")
    assert items(state) == [("stake", 5), ("bid", 2)]


def test_four_with_two_is_no_bomb_but_farmers_who_never_play_suffer_a_spring():
    state = played(playing("333345", "6", "7"), "333345")
    assert items(state) == [("stake", 1), ("bid", 1), ("spring", 2)]
    assert [seat["springs"] for seat in CLASSIC.outcome(state).statistics] == [1, 0, 0]


def test_the_cap_limits_bombs_and_spring_but_not_doubling():
    state = playing("34", "555566668", "XD7", bid=3, cap=8, doubles=(True, False, True))
    state = played(state, "3 5555 pass pass 6666 XD pass pass 7")
    outcome = CLASSIC.outcome(state)
    assert (outcome.headline.code, outcome.scores) == ("farmers_won", (-120, 24, 96))
    assert items(state)[2:] == [
        ("bombs", 2, 4),
        ("rocket", 2),
        ("reverse_spring", 2),
        ("capped", 8, 16),
        ("doubled", 2, 4),
    ]
    assert outcome.statistics == (
        {"bombs": 0, "rockets": 0, "springs": 0},
        {"bombs": 2, "rockets": 0, "springs": 1},
        {"bombs": 0, "rockets": 1, "springs": 1},
    )


def test_a_cap_that_is_only_reached_is_no_item():
    state = played(playing("34", "55556666", "7", cap=8), "3 5555 pass pass 6666")
    assert items(state)[2:] == [("bombs", 2, 4), ("reverse_spring", 2)]


def test_a_landlord_who_played_twice_escapes_the_reverse_spring():
    assert CLASSIC.outcome(played(playing("345", "A", "7"), "3 pass pass 4 A")).scores == (-2, 1, 1)
