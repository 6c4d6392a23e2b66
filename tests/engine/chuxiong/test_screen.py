import pytest

from engine.chuxiong.actions import NameTrump
from engine.chuxiong.payouts import NextRow, Row
from engine.chuxiong.state import Call
from engine.chuxiong.tricks import FailedThrow
from tests.engine.chuxiong.positions import after, after_calls, burying, cards, dealt, ending, leading, screen, text


def allowed(view):
    return [rung.value for rung in view.ladder if rung.allowed]


@pytest.mark.parametrize(("players", "buttons"), [(3, 11), (4, 11), (5, 15)])
def test_the_ladder_has_a_rung_for_every_button_but_pass(players, buttons):
    assert len(screen(dealt(players=players), 0).ladder) == buttons - 1


def test_only_the_bids_that_this_seat_may_make_now_are_allowed():
    state = after_calls(dealt(), "80 140")
    assert allowed(screen(state, 2)) == [150, 160, "spring"]
    assert allowed(screen(state, 0)) == allowed(screen(state, None)) == []
    assert allowed(screen(after_calls(state, "pass"), 0)) == [150, 160]


def test_each_seats_latest_call_is_shown():
    assert screen(after_calls(dealt(), "80"), None).latest_calls == (Call(0, 80), None, None)
    view = screen(after_calls(dealt(), "80 90 pass 100"), None)
    assert (view.latest_calls, view.bid, view.bidder) == ((Call(0, 100), Call(1, 90), Call(2, "pass")), 100, 0)


def test_the_hand_is_sorted_again_when_trump_is_named():
    state = after_calls(dealt("", "D 2s 2d As Ks Qs Js Ah Kh Qh Jh Ac Kc Qc Jc Td"), "80 pass pass")
    assert text(screen(state, 1).trumps) == "D 2s 2d"
    view = screen(after(state, NameTrump("d")), 1)
    assert (text(view.trumps), text(view.hand[:5])) == ("D 2d 2s Td", "D 2d 2s Td As")


def test_only_the_landlord_sees_the_kitty_and_the_burial():
    state = leading(kitty="Ts Js Qs Ks")
    assert screen(state, 0).kitty == screen(state, 0).buried == cards("Ks Qs Js Ts")
    assert {screen(state, seat).kitty + screen(state, seat).buried for seat in (1, 2, None)} == {()}


def test_any_card_may_be_buried():
    view = screen(burying(players=5, bid=40), 0)
    assert (view.must_select, view.playable) == (2, view.hand)


@pytest.mark.parametrize(
    ("points", "row", "better"),
    [
        (-20, Row("shut_out", -4), NextRow("far_down", -2, missing=30)),
        (10, Row("far_down", -2), NextRow("down", -1, missing=40)),
        (50, Row("down", -1), NextRow("made", 1, missing=40)),
        (90, Row("made", 1), None),
    ],
)
def test_the_row_reached_and_the_distance_to_the_next(points, row, better):
    view = screen(ending("As", "Ks", "Js", bid=90, points=points), None)
    assert (view.row, view.next_row) == (row, better)


def test_points_do_not_move_a_declared_spring():
    view = screen(ending("As", "Ks", "Js", bid="spring"), None)
    assert (view.spring, view.row, view.next_row) == ("bid", Row("bid_spring", 8), None)


def test_a_failed_throw_is_shown_alike_whoever_broke_it():
    one, other = (
        screen(after(ending("Js Qs", *farmers), "Qs Js"), 0) for farmers in [("As Tc", "Jc Jd"), ("Jc Jd", "As Tc")]
    )
    assert one == other
    assert (one.trick.failed_throw, one.must_select) == (FailedThrow(("Qs", "Js"), 20, ("Js",)), 1)


def test_a_screen_keeps_only_the_last_trick():
    state = after(ending("As Ac Ad", "Js Kc Kd", "Qs Tc Jd"), "As", "Js", "Qs", "Ac", "Kc", "Tc")
    assert [(trick.winner, trick.points) for trick in screen(state, 1).tricks] == [(0, 20)]


def test_a_leader_is_shown_dragons_tractors_and_pairs():
    view = screen(ending("Js Js Jh Jh Jc Jc Jd Jd Qs Qs Ac", "", ""), 0)
    assert view.playable == view.hand
    assert [len(group) for group in view.groups] == [8, 4, 2, 2, 2, 2, 2]


def test_a_follower_is_shown_only_what_can_answer():
    state = after(ending("Th Th Jh Jh", "D D Ah Ah Kh Kh 2c Ts Ts", "Qs Qs Js Ks"), "Th Th Jh Jh")
    view = screen(state, 1)
    assert text(view.playable) == "Ah Ah Kh Kh"
    assert [text(group) for group in view.groups] == ["Ah Ah Kh Kh", "Ah Ah", "Kh Kh"]
    assert screen(state, 2).playable == screen(state, 2).groups == ()


def test_nothing_goes_together_against_a_single():
    assert screen(after(ending("As", "Ks Ks", "Js"), "As"), 1).groups == ()
