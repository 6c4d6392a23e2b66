import pytest

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Play
from engine.chuxiong.units import order_for
from tests.engine.chuxiong.positions import after, cards, ending, refused, said, seen, text, trick_of


def parts(lead, trump="h"):
    return [text(part) for part in trick_of(lead, trump=trump).lead.parts]


def thrown(lead, *others):
    """The fine and the forced lead, or None if the throw stands."""
    failed = after(ending(lead, *others, ""), lead).trick.failed_throw
    return failed and (failed.fine, text(failed.forced))


def test_a_hand_is_shown_trumps_first_then_by_suit_from_high_to_low():
    hand = cards("Td Ac Ts As 2d 2s Th 2h X D")
    assert text(order_for("h").arranged(hand)) == "D X 2h 2s 2d Th As Ts Ac Td"
    assert text(order_for("none").arranged(hand)) == "D X 2s 2h 2d As Ts Th Ac Td"


@pytest.mark.parametrize(
    ("lead", "trump", "kind"),
    [
        ("As", "h", "single"),
        ("As As", "h", "pair"),
        ("2s 2c", "h", "throw"),
        ("As As Ks Ks", "h", "tractor"),
        ("As As Qs Qs", "h", "throw"),
        ("Ah Ah 2s 2s", "h", "tractor"),
        ("2h 2h X X", "h", "tractor"),
        ("2s 2s X X", "h", "throw"),
        ("2s 2s X X", "none", "tractor"),
        ("2s 2s 2c 2c", "h", "throw"),
        ("Ah Ah 2h 2h", "h", "throw"),
        ("Js Js Jh Jh Jc Jc Jd Jd", "h", "dragon"),
        ("2s 2s 2h 2h 2c 2c 2d 2d", "h", "dragon"),
        ("2s 2s 2h 2h 2c 2c 2d 2d X", "h", "throw"),
    ],
)
def test_the_kind_of_a_lead(lead, trump, kind):
    assert trick_of(lead, trump=trump).lead.kind == kind


@pytest.mark.parametrize("lead", ["As Ac", "As 2s", "Js Js Jh Jh Jc Jc Jd"])
def test_a_lead_is_of_one_suit(lead):
    assert refused(ending(lead, "", ""), Play(cards(lead))) == ("lead_of_mixed_suits", {})


def test_a_throw_splits_into_tractors_then_pairs_then_singles():
    assert parts("D X X Kh Kh Qh Qh Jh Jh Th") == ["Kh Kh Qh Qh Jh Jh", "X X", "D", "Th"]


def test_a_tractor_takes_the_first_of_equal_pairs_of_twos():
    assert parts("2d 2d 2c 2c Ah Ah 2h 2h") == ["2h 2h 2c 2c Ah Ah", "2d 2d"]


def test_the_sheets_examples_of_failed_throws():
    assert thrown("Js Qs Qs Ks", "Ks") == (10, "Js")
    assert thrown("Js Qs Qs Ks", "As As") == (20, "Qs Qs")
    assert thrown("Ts Ts Js Js As", "Qs Qs Ks Ks") == (40, "Js Js Ts Ts")
    assert thrown("Ts Ts Js Qs", "Ks Ks As") == (20, "Ts Ts")


def test_every_beaten_part_of_the_top_kind_is_fined_and_the_lowest_is_led():
    assert thrown("Js Qs As", "Ks") == (20, "Js")
    assert thrown("Th Th Jh Jh Qh Qh Ah Ah 2s 2s", "D D X X 2h 2h") == (100, "Qh Qh Jh Jh Th Th")


def test_of_equal_twos_the_last_is_forced():
    assert thrown("2s 2c 2d", "X") == (30, "2d")


def test_an_equal_card_a_trump_or_a_shorter_tractor_breaks_nothing():
    assert thrown("As Ks Ks", "As D D") is None
    assert thrown("D Qh Qh Jh Jh Th Th", "X X 2h 2h") is None


def test_two_hands_do_not_join_to_break_a_throw():
    assert thrown("As Qs Qs", "Ks", "Ks") is None


def test_only_the_forced_lead_leaves_the_hand():
    state = after(ending("Js Qs As", "Ks", ""), "Js Qs As")
    assert (text(state.hands[0]), state.trick.lead.kind) == ("As Qs", "single")


def test_a_landlords_fine_comes_off_the_points_and_a_farmers_is_added():
    assert after(ending("Js Qs", "As", ""), "Js Qs").points == -20
    assert after(ending("Tc", "Js Qs", "As", leader=1), "Js Qs").points == 20


def test_a_throw_is_to_be_confirmed_alike_whether_or_not_it_will_stand():
    stands, fails = (seen(ending("Ks Qs", other, "Tc Tc")) for other in ("Js Ts", "As Ts"))
    for view in (stands, fails):
        assert said(CHUXIONG.preview(view, Play(cards("Qs Ks")))) == [("confirm_throw", {"cards": ("Ks", "Qs")})]
    assert not CHUXIONG.preview(stands, Play(cards("Ks")))
