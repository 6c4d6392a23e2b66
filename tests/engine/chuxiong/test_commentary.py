from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid, NameTrump, Pass
from tests.engine.chuxiong.positions import after, after_calls, cards, dealt, ending, said


def on_last(state, *actions):
    before = after(state, *actions[:-1])
    return said(CHUXIONG.remarks(before, after(before, actions[-1])))


def test_the_landlord_is_announced_when_the_auction_ends():
    assert on_last(dealt(), Bid(90), Pass()) == []
    assert on_last(dealt(), Bid(90), Pass(), Pass()) == [("became_landlord", {"seat": 0, "value": 90})]
    assert on_last(dealt(), Pass(), Pass(), Pass()) == [("landlord_by_default", {"seat": 0, "value": 80})]
    assert on_last(dealt(), Pass(), Bid("spring")) == [("landlord_by_spring", {"seat": 1})]


def test_the_kitty_is_shown_when_it_is_taken():
    state = after_calls(dealt(kitty="Ts Th D Ac"), "80 pass pass")
    assert on_last(state, NameTrump("h")) == [("kitty_taken", {"seat": 0, "cards": cards("D Th Ts Ac")})]


def test_a_throw_is_said_to_stand_or_fail():
    assert on_last(ending("As Ks", "Js Qs", "Tc Tc"), "As Ks") == [("throw_stood", {"seat": 0})]
    assert on_last(ending("Js Qs", "As Ks", "Tc Tc"), "Js Qs") == [
        ("throw_failed", {"seat": 0, "fine": 20, "cards": ("Js",), "total": -20})
    ]


def test_ruffs_and_the_tricks_winner_are_called():
    state = ending("Ks", "Th", "Jh")
    assert on_last(state, "Ks", "Th") == [("ruff", {"seat": 1})]
    assert on_last(state, "Ks", "Th", "Jh") == [
        ("overruff", {"seat": 2}),
        ("trick_to_farmer", {"seat": 2, "points": 20}),
    ]
    assert on_last(ending("As", "Ks", "Js", points=30), "As", "Ks", "Js") == [
        ("trick_to_landlord", {"seat": 0, "points": 10, "total": 40})
    ]


def test_a_dragon_is_called():
    jacks = "Js Js Jh Jh Jc Jc Jd Jd"
    assert on_last(ending(jacks, "", ""), jacks) == [("dragon", {"seat": 0})]
