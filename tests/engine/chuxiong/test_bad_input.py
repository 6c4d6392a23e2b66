import pytest

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid, Pass, Play
from engine.errors import Malformed
from engine.record import decode_action, decode_rules
from tests.engine.chuxiong.positions import after, cards, dealt, ending, refused


@pytest.mark.parametrize("seat", [1, 3, -1, -3, 10**30])
def test_only_the_seat_to_act_may_act(seat):
    assert refused(dealt(), Pass(), seat) == ("not_your_turn", {})


@pytest.mark.parametrize("action", [Pass(), Bid(90)])
def test_nobody_passes_or_bids_during_the_play(action):
    assert refused(ending("As", "Ks", "Js"), action) == ("wrong_phase", {})


def test_nothing_is_done_after_the_end():
    assert refused(after(ending("As", "Ks", "Js"), "As", "Ks", "Js"), Pass()) == ("hand_over", {})


@pytest.mark.parametrize(
    ("play", "code"),
    [("", "no_cards"), ("Ks", "cards_not_held"), ("As As", "cards_not_held"), ("3s", "cards_not_held")],
)
def test_a_play_is_of_cards_held(play, code):
    assert refused(ending("As Qs", "Ks Ks", "Js Js"), Play(cards(play))) == (code, {})


@pytest.mark.parametrize(
    "action",
    [
        {"type": "bid", "value": True},
        {"type": "bid", "value": 80.0},
        {"type": "bid", "value": "80"},
        {"type": "bid"},
        {"type": "trump", "value": "trumps"},
        {"type": "trump", "value": None},
        {"type": "kitty", "value": 1},
        {"type": "spring", "value": "true"},
        {"type": "play", "cards": "As"},
        {"type": "bury", "cards": ["AS"]},
        {"type": "double", "value": True},
    ],
)
def test_a_malformed_action_is_refused(action):
    with pytest.raises(Malformed, match="malformed_action"):
        decode_action(CHUXIONG, action)


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"players": 6}, "players"),
        ({"players": 3.0}, "players"),
        ({"stake": True}, "stake"),
        ({"mode": "full"}, "mode"),
        ({"payouts": None}, "payouts"),
        ({"payouts": {"made": 0}}, "payouts.made"),
        ({"payouts": {"blind": 101}}, "payouts.blind"),
        ({"payouts": {"down": True}}, "payouts.down"),
        ({"payouts": {"bonus": 2}}, "payouts.bonus"),
    ],
)
def test_a_bad_option_is_named(options, field):
    with pytest.raises(Malformed, match="bad_option") as caught:
        decode_rules({"game": "chuxiong", **options})
    assert caught.value.facts == {"field": field}
