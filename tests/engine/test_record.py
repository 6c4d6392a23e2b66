import msgspec
import pytest

from engine.record import RecordRefused, replay
from tests.engine.playouts import SETUPS, record_of, sample_hands


@pytest.fixture
def hand():
    return sample_hands(SETUPS[0])[0]


def refusal(record):
    with pytest.raises(RecordRefused) as refused:
        replay(record)
    return refused.value.refusal.code, refused.value.at


def test_a_record_spells_out_every_option(hand):
    assert set(record_of(hand)["rules"]) == {"game", *(field.name for field in msgspec.structs.fields(hand.rules))}


def test_missing_options_take_their_defaults_and_other_keys_are_ignored(hand):
    assert replay(record_of(hand) | {"rules": {"game": hand.game.name}, "players": ["甲", "乙", "丙"]}) == hand


def test_a_record_may_stop_at_any_action(hand):
    assert replay(record_of(hand, 0)).state == hand.steps[0].before
    assert replay(record_of(hand, 2)).state == hand.steps[1].after


@pytest.mark.parametrize("record", [None, [], "hand", {"format": 1}])
def test_a_record_is_an_object_with_actions(record):
    assert refusal(record) == ("not_a_record", None)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": 2}, "unknown_format"),
        ({"format": True}, "unknown_format"),
        ({"rules": None}, "unknown_game"),
        ({"rules": {"game": "bridge"}}, "unknown_game"),
        ({"deal": None}, "bad_deal"),
    ],
)
def test_a_bad_envelope_is_refused_before_any_action(hand, change, code):
    assert refusal(record_of(hand) | change) == (code, None)


@pytest.mark.parametrize(
    ("change", "code"),
    [({"first": 9}, "bad_deal"), ({"first": True}, "bad_deal"), ({"kitty": ["X", "X", "X"]}, "not_the_pack")],
)
def test_a_deal_must_be_the_pack_and_start_at_a_seat(hand, change, code):
    record = record_of(hand)
    assert refusal(record | {"deal": record["deal"] | change}) == (code, None)


@pytest.mark.parametrize("entry", [None, "pass", {"seat": 0}, {"type": "pass"}, {"seat": True, "type": "pass"}])
def test_a_malformed_action_is_refused_at_its_index(hand, entry):
    record = record_of(hand, 2)
    record["actions"].append(entry)
    assert refusal(record) == ("malformed_action", 2)


def test_the_first_illegal_action_is_the_one_reported(hand):
    record = record_of(hand)
    record["actions"][1]["seat"] = -1
    record["actions"].append(None)
    assert refusal(record) == ("not_your_turn", 1)
