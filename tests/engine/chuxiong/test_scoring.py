import pytest

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import NameTrump, PlayOn, TakeKitty
from engine.chuxiong.rules import Payouts
from tests.engine.chuxiong.positions import TOP_TRUMPS, after, after_calls, dealt, ending, said

TWO_TRICKS = ("As Jc", "Ks Ac", "Js Qc")  # the landlord takes ten points, then loses a trick


def scores(state):
    return CHUXIONG.outcome(state).scores


def test_the_landlord_captures_tens_and_kings_and_a_farmers_trick_is_gone():
    assert after(ending("As Jc", "Ks Jd", "Ts Qc"), "As", "Ks", "Ts").points == 20
    state = after(ending("Ks Jc", "As Jd", "Ts Qc"), "Ks", "As", "Ts")
    assert (state.points, state.actor, CHUXIONG.outcome(state)) == (0, 1, None)


@pytest.mark.parametrize(
    ("bid", "points", "each"),
    [(80, 80, 1), (80, 70, -1), (80, 40, -1), (80, 30, -2), (90, 50, -1), (90, 40, -2), (80, 0, -4), (80, -20, -4)],
)
def test_the_score_table(bid, points, each):
    state = after(ending("Js", "As", "Qs", "Jc", bid=bid, points=points), "Js", "As", "Qs", "Jc")
    assert scores(state) == (3 * each, -each, -each, -each)


def test_making_the_bid_ends_the_hand_once_a_trick_has_been_lost():
    state = after(ending(*TWO_TRICKS, points=70, landlord_lost_a_trick=True), "As", "Ks", "Js")
    assert scores(state) == (2, -1, -1)


def test_a_farmers_fine_makes_the_bid_only_when_the_trick_is_over():
    state = after(ending("As Jc", "Js Qs", "Ts Qc", points=60, leader=1, landlord_lost_a_trick=True), "Js Qs")
    assert (state.points, state.phase) == (80, "play")
    assert after(state, "Ts", "As").phase == "over"


def test_making_the_bid_unbeaten_offers_spring():
    state = after(ending(*TWO_TRICKS, points=70), "As", "Ks", "Js")
    assert state.phase == "spring"
    assert scores(after(state, PlayOn(False))) == (2, -1, -1)
    assert scores(after(state, PlayOn(True), "Jc", "Ac", "Qc")) == (-8, 4, 4)


def test_spring_is_offered_once():
    state = after(ending("As Ac Ad", "Ks Kc Kd", "Js Jc Jd", points=70), "As", "Ks", "Js", PlayOn(True))
    assert scores(after(state, "Ac", "Kc", "Jc", "Ad", "Kd", "Jd")) == (8, -4, -4)


@pytest.mark.parametrize("points", [-20, 70])
def test_every_trick_to_the_last_card_is_spring_whatever_the_points(points):
    assert scores(after(ending("As", "Ks", "Js", points=points), "As", "Ks", "Js")) == (8, -4, -4)


def test_a_bid_spring_ends_with_the_first_lost_trick():
    assert scores(after(ending(*TWO_TRICKS, bid="spring"), "Jc", "Ac", "Qc")) == (-16, 8, 8)


def test_a_failed_throw_does_not_by_itself_end_a_spring():
    state = after(ending("Ks Qs", "As Js", "Ts Ts", bid="spring"), "Ks Qs", "Js", "Ts")
    assert (state.phase, state.points) == ("play", -10)


def test_a_blind_spring_at_house_payouts_is_itemised():
    state = after_calls(dealt(TOP_TRUMPS, kitty="Ts Js Qs As", stake=5, payouts=Payouts(bid_spring=7)), "spring")
    state = after(state, NameTrump("h"), TakeKitty(False), TOP_TRUMPS)
    outcome = CHUXIONG.outcome(after(state, " ".join(state.hands[1]), " ".join(state.hands[2])))
    assert (outcome.headline.code, outcome.scores) == ("landlord_won", (140, -70, -70))
    assert said(outcome.items) == [
        ("score_spring_bid", {}),
        ("score_points", {"points": 150}),
        ("score_payout", {"key": "bid_spring", "payout": 7}),
        ("score_blind", {"factor": 2}),
        ("stake", {"value": 5}),
    ]
    assert outcome.roles == ("landlord", "farmer", "farmer")
    assert [seat["springs"] for seat in outcome.statistics] == [1, 0, 0]


def test_statistics_count_what_each_seat_did():
    outcome = CHUXIONG.outcome(after(ending("Js Qs", "As Jc", "Th Jd"), "Js Qs", "As", "Th", "Jd", "Qs", "Jc"))
    assert outcome.headline.code == "farmers_won"
    assert [{name: count for name, count in seat.items() if count} for seat in outcome.statistics] == [
        {"failed_throws": 1},
        {},
        {"ruffs": 1, "tricks": 2},
    ]


def test_points_taken_and_fines_add_up_to_the_landlords_total():
    state = ending("Js Qs D", "As Kc Jc", "Ts Ac Td", bid=100)
    state = after(state, "Js Qs", "As", "Ts", "Kc Jc", "Ac", "D", "Qs", "Kc", "Td")
    assert said(CHUXIONG.outcome(state).items)[1:5] == [
        ("score_captured", {"points": 20}),
        ("score_landlord_fined", {"fine": 20}),
        ("score_farmers_fined", {"fine": 20}),
        ("score_points", {"points": 20}),
    ]
