import pytest

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid
from engine.chuxiong.rules import ChuxiongOptions, ChuxiongRules
from tests.engine.chuxiong.positions import after_calls, dealt, refused


def result(calls, **deal):
    state = after_calls(dealt(**deal), calls)
    return state.landlord, state.bid


@pytest.mark.parametrize(("players", "hand", "kitty", "lowest"), [(3, 16, 4, 80), (4, 12, 4, 80), (5, 10, 2, 40)])
def test_each_table_size_has_its_deal_and_lowest_bid(players, hand, kitty, lowest):
    deal = CHUXIONG.deal(ChuxiongRules(players=players), b"seed", 0)
    assert ([len(cards) for cards in deal.hands], len(deal.kitty)) == ([hand] * players, kitty)
    assert refused(dealt(players=players), Bid(lowest - 10)) == ("bid_too_low", {"lowest": lowest})


def test_when_all_pass_the_first_is_landlord_at_the_lowest_bid():
    assert result("pass pass pass pass pass", players=5, first=3) == (3, 40)


def test_the_last_bidder_left_is_landlord():
    assert result("80 90 pass 100 110 pass") == (1, 110)
    assert result("pass pass 80") == (2, 80)


def test_a_pass_is_for_good():
    assert CHUXIONG.turn(after_calls(dealt(), "pass 80 90")) == (1,)


def test_a_bid_must_be_higher():
    assert refused(after_calls(dealt(), "100"), Bid(100)) == ("bid_too_low", {"lowest": 110})


@pytest.mark.parametrize("value", [85, 170, 1])
def test_bids_go_in_tens_up_to_160(value):
    assert refused(dealt(), Bid(value)) == ("no_such_bid", {"lowest": 80, "highest": 160})


def test_160_waits_for_those_who_could_still_bid_spring():
    state = after_calls(dealt(), "80 160")
    assert refused(state, Bid(160)) == ("only_spring_is_higher", {})
    assert result("80 160 pass") == (1, 160)
    assert result("80 160 spring") == (2, "spring")


def test_160_on_a_second_turn_ends_the_auction():
    assert result("80 90 100 160") == (0, 160)


def test_spring_ends_the_auction_at_once():
    assert result("spring") == (0, "spring")


def test_spring_is_only_for_a_first_turn():
    assert refused(after_calls(dealt(), "80 90 pass"), Bid("spring")) == ("spring_only_on_first_turn", {})


def test_chance_opens_a_table_and_the_last_landlord_opens_the_next_hand():
    rules, options = ChuxiongRules(players=5), ChuxiongOptions()
    assert {CHUXIONG.opening_first(rules, options, 0, bytes([seed])) for seed in range(50)} == set(range(5))
    assert CHUXIONG.next_first(options, after_calls(dealt(), "pass pass 80")) == 2
