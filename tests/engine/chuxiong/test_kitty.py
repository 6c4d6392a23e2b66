from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bury, NameTrump, TakeKitty
from tests.engine.chuxiong.positions import after, after_calls, burying, cards, dealt, refused, said, seen

KITTY = "Ts Ts Kc Kc"


def test_trump_is_named_before_the_kitty_is_seen():
    state = after_calls(dealt(kitty=KITTY), "80 pass pass")
    assert (seen(state).phase, seen(state).kitty, len(seen(state).hand)) == ("trump", (), 16)


def test_an_ordinary_landlord_takes_the_kitty_unasked():
    state = burying(kitty=KITTY)
    assert (seen(state).kitty, len(seen(state).hand)) == (cards(KITTY), 20)
    assert refused(state, TakeKitty(False)) == ("wrong_phase", {})


def test_a_spring_bidder_may_leave_the_kitty_and_then_nobody_sees_it():
    state = after(after_calls(dealt(kitty=KITTY), "spring"), NameTrump("h"), TakeKitty(False))
    assert (state.phase, seen(state).kitty_left, seen(state).kitty) == ("play", True, ())
    assert CHUXIONG.reveal(state).piles == {"kitty": cards(KITTY), "buried": ()}


def test_as_many_cards_are_buried_as_were_taken():
    assert refused(burying(kitty=KITTY), Bury(cards("Ts Ts Kc"))) == ("wrong_card_count", {"count": 4})
    assert refused(burying(kitty=KITTY), Bury(cards("Ts Ts Ts Kc"))) == ("cards_not_held", {})


def test_buried_points_count_for_nobody():
    state = after(burying("D", kitty=KITTY), Bury(cards("D Ts Ts Kc")))
    assert (state.phase, state.points, state.buried) == ("play", 0, cards("D Ts Ts Kc"))


def test_a_burial_that_puts_the_bid_out_of_reach_is_to_be_confirmed():
    def warnings(bid):
        return said(CHUXIONG.preview(seen(burying(kitty=KITTY, bid=bid)), Bury(cards(KITTY))))

    assert warnings(130) == [("confirm_bid_out_of_reach", {"buried": 40, "left": 120, "bid": 130})]
    assert warnings(120) == warnings("spring") == []
