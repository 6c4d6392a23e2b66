import pytest

from engine.classic import CLASSIC
from tests.engine.classic.positions import dealt, refusal, said, screen, to_act


def test_the_highest_bidder_takes_the_kitty_and_leads():
    state = said(dealt(first=2), "1 2 pass")
    assert (state.phase, state.landlord, state.turn) == ("play", 0, (0,))
    assert set(state.hands[0]) == {*state.deal.hands[0], *state.deal.kitty}


def test_a_bid_must_be_higher_than_any_so_far():
    state = said(dealt(), "2 pass")
    assert refusal(said, state, "2") == "bid_too_low"
    assert (to_act(state).open_bids, to_act(state).can_pass, to_act(state).bids) == ((3,), True, (2, 0, None))


def test_both_jokers_must_bid_three_and_nobody_else_can_tell():
    state = dealt("XD", jokers_must_bid=True)
    assert refusal(said, state, "pass") == refusal(said, state, "2") == "jokers_must_bid"
    assert (to_act(state).open_bids, to_act(state).can_pass) == ((3,), False)
    assert screen(state, None) == screen(dealt("X", "D", jokers_must_bid=True), None)


def test_three_passes_are_a_redeal_that_does_not_count_and_shows_no_kitty():
    state = said(dealt(), "pass pass pass")
    outcome = CLASSIC.outcome(state)
    assert (outcome.headline.code, outcome.scores, outcome.counts) == ("redeal", (0, 0, 0), False)
    assert screen(state, 0).kitty is None


@pytest.mark.parametrize(
    ("hands", "kitty", "reason", "scores"),
    [
        (("222", "XD", "2"), "", "showdown_most", (-12, 6, 6)),
        (("22", "2X", "2D"), "", "showdown_big_joker", (6, 6, -12)),
        (("22", "2X", "D"), "2", "showdown_small_joker", (6, -12, 6)),
        (("22", "22A", "DAAA"), "X", "showdown_twos_and_aces", (6, -12, 6)),
        (("22A", "22A", "XAA"), "D", "showdown_tied", (0, 0, 0)),
    ],
)
def test_in_a_showdown_the_strongest_hand_pays(hands, kitty, reason, scores):
    outcome = CLASSIC.outcome(said(dealt(*hands, kitty=kitty, all_pass="showdown", stake=2), "pass pass pass"))
    assert (outcome.items[0].code, outcome.scores, outcome.counts) == (reason, scores, any(scores))
    assert outcome.roles == (None, None, None)


@pytest.mark.parametrize("bidding", ["2 pass pass", "1 2 3", "pass pass 3"])
def test_nobody_who_spoke_may_double(bidding):
    assert said(dealt(doubling=True), bidding).phase == "play"


@pytest.mark.parametrize(
    ("words", "factors"),
    [
        ("3 no no", (1, 1, 1)),
        ("3 double no no", (1, 2, 1)),
        ("3 no double double", (1, 1, 4)),
        ("1 3 double double", (1, 1, 4)),
    ],
)
def test_the_landlord_doubles_only_those_who_doubled(words, factors):
    state = said(dealt(doubling=True), words)
    assert (state.phase, screen(state, None).factors) == ("play", factors)


def test_the_kitty_stays_hidden_until_the_doubling_is_over():
    state = said(dealt(doubling=True), "3 double no")
    assert (state.turn, to_act(state).kitty, to_act(state).counts) == ((0,), None, (17, 17, 17))
    assert set(screen(said(state, "no"), None).kitty) == set(state.deal.kitty)


def test_the_commentary_names_the_landlord_and_shows_the_kitty():
    before = said(dealt(), "2 pass")
    landlord, kitty = CLASSIC.remarks(before, said(before, "pass"))
    assert (landlord.code, landlord.facts) == ("became_landlord", {"seat": 0, "value": 2})
    assert (kitty.code, set(kitty.facts["cards"])) == ("kitty_shown", set(before.deal.kitty))
