from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid, NameTrump, Pass, PlayOn, TakeKitty
from tests.engine.chuxiong.positions import TOP_TRUMPS, after, after_calls, burying, dealt, ending, leading, seen, text
from tests.engine.chuxiong.selfplay import bot, fair_start, finished, score_among_random_players

WEAK = "Ts Js Qs Ks Th Jh Qh Kh Tc Jc Qc Kc Td Jd Qd Kd"
STRONG = "D D X 2h 2s Ah Ah Kh Qh Jh As Qs Js Ac Tc Jd"


def move(state):
    return bot(seen(state), Random(0))


def played(state):
    return text(move(state).cards)


def test_it_passes_a_weak_hand_and_raises_a_strong_one_by_the_least():
    assert move(dealt(WEAK)) == Pass()
    assert move(dealt(STRONG)) == Bid(80)
    assert move(after_calls(dealt("", STRONG), "80")) == Bid(90)
    assert move(after_calls(dealt("", STRONG), "150")) == Pass()


def test_it_bids_spring_and_leaves_the_kitty_with_a_hand_that_cannot_lose():
    state = dealt(TOP_TRUMPS)
    assert move(state) == Bid("spring")
    assert move(after(state, Bid("spring"), NameTrump("h"))) == TakeKitty(False)


def test_it_names_its_long_suit_or_no_trump_if_it_has_none():
    assert move(after_calls(dealt(STRONG), "80 pass pass")) == NameTrump("h")
    assert move(after_calls(dealt("D D X X 2s 2s 2h 2c As As Ah Ah Ac Ac Ad Ad"), "80 pass pass")) == NameTrump("none")


def test_it_buries_to_make_voids():
    assert played(burying("D D X 2h 2s Ah Ah Kh Qh Jh As Ks Js Ts Qc Jc", kitty="As Qs Qd Jd")) == "Qc Jc Qd Jd"


def test_it_does_not_bury_its_bid_out_of_reach():
    hand, kitty = "D D X 2h 2s Ah Ah Kh Qh Jh As As Ac Ac Ad Ad", "Ts Tc Td Ks"
    assert played(burying(hand, kitty=kitty)) == "Ks Ts Tc Td"
    state = burying(hand, kitty=kitty, bid=160)
    assert not CHUXIONG.preview(seen(state), move(state))


def test_as_landlord_it_draws_trumps():
    assert played(leading(STRONG, kitty="Td Td Qd Qd")).startswith("D D")


def test_it_throws_only_what_no_unseen_card_could_break():
    hand = "As As Ks Qs Js Th Jh Qh Tc Jc Qc Kc Td Jd Qd Kd"

    def spade_throws(kitty):
        hints = CHUXIONG.hints(seen(leading(hand, kitty=kitty)))
        return [text(hint.cards) for hint in hints if len(set(hint.cards)) > 1]

    assert spade_throws("Tc Jc Qc Td") == ["As As Ks"]
    assert spade_throws("Ks Jc Qc Td") == ["As As Ks Qs"]


def test_a_farmer_sheds_points_on_a_partners_trick_and_keeps_them_from_the_landlords():
    hands = ("Qs Jc", "As Jd", "Ts Js")
    assert played(after(ending(*hands), "Qs", "As")) == "Ts"
    assert played(after(ending("As Jc", "Qs Jd", "Ts Js"), "As", "Qs")) == "Js"


def test_a_farmer_ruffs_the_landlords_points_but_not_a_partners():
    assert played(after(ending("As Jc", "Ks Jd", "Jh Qc"), "As", "Ks")) == "Jh"
    assert played(after(ending("Ks Jc", "As Jd", "Jh Qc"), "Ks", "As")) == "Qc"


def test_the_landlord_takes_points_as_cheaply_as_will_do():
    assert played(after(ending("D 2s Jh", "Th Jc Jd", "Kh Qc Qd", leader=1), "Th", "Kh")) == "2s"


@pytest.mark.parametrize(("left", "plays_on"), [("D D", True), ("Jc Jd", False)])
def test_it_plays_on_for_spring_only_with_the_cards_for_it(left, plays_on):
    state = after(ending("As " + left, "Ks Ac Ad", "Js Qc Qd", points=70), "As", "Ks", "Js")
    assert move(state) == PlayOn(plays_on)
    assert CHUXIONG.hints(seen(state)) == [PlayOn(plays_on), PlayOn(not plays_on)]


def test_a_time_out_stakes_nothing_more():
    state = dealt(TOP_TRUMPS)
    assert CHUXIONG.default_action(seen(state)) == Pass()
    assert CHUXIONG.default_action(seen(after(state, Bid("spring"), NameTrump("h")))) == TakeKitty(True)
    assert CHUXIONG.default_action(seen(replace(ending("D", "Js", "Qs"), phase="spring"))) == PlayOn(False)


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4, 5])
def test_its_bids_are_made_more_often_than_not_and_do_not_lose_on_average(players):
    ends = [finished(fair_start(players, number), bot, number) for number in range(150)]
    payouts = [CHUXIONG.outcome(end).scores[end.landlord] / (players - 1) for end in ends]
    assert mean(payout > 0 for payout in payouts) > 0.5
    assert mean(payouts) > -0.25


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4, 5])
def test_it_beats_players_who_move_at_random(players):
    assert mean(score_among_random_players(players, number) for number in range(120)) > 0.5
