import pytest

from engine.classic import CLASSIC
from engine.classic.rules import ClassicOptions, ClassicRules
from engine.record import decode_action, decode_deal, decode_rules, encode
from tests.engine.classic.positions import dealt, played, playing, refusal, said, text_of

ROTATING, WINNER = ClassicOptions(first_bidder="rotating"), ClassicOptions(first_bidder="winner")
SEEDS = [bytes([number]) for number in range(30)]


def started(mode, **changes):
    rules = ClassicRules(mode=mode)
    return CLASSIC.start(rules, decode_deal(CLASSIC, encode(CLASSIC.deal(rules, b"seed", 0)) | changes))


def test_speed_deals_thirteen_each_without_threes_fours_or_fives():
    deal = CLASSIC.deal(ClassicRules(mode="speed"), b"seed", 0)
    assert [len(pile) for pile in (*deal.hands, deal.kitty)] == [13, 13, 13, 3]
    assert set(text_of(sum(deal.hands, deal.kitty))) == set("6789TJQKA2XD")


def test_a_swap_goes_either_way():
    assert {CLASSIC.deal(ClassicRules(mode="swap"), seed, 0).swap_direction for seed in SEEDS} == {1, -1}


@pytest.mark.parametrize("direction", [None, 0, 2, True, 1.0, "1", [1]])
def test_only_swap_mode_minds_the_swap_direction(direction):
    assert refusal(lambda: started("swap", swap_direction=direction)) == "bad_deal"
    assert started("full", swap_direction=direction).phase == "bid"


@pytest.mark.parametrize("option", [{"cap": 12}, {"cap": 16.0}, {"stake": True}, {"doubling": 1}, {"mode": "fast"}])
def test_an_option_takes_only_its_own_values(option):
    assert refusal(decode_rules, {"game": "classic", **option}) == "bad_option"


@pytest.mark.parametrize(
    "action",
    [
        *({"type": "bid", "value": value} for value in (0, 4, True, 1.0, "1", None)),
        {"type": "double", "value": 1},
        {"type": "play", "cards": "3s"},
        {"type": "play", "cards": ["1s"]},
        {"type": "trump", "value": "s"},
    ],
)
def test_an_action_takes_only_its_own_values(action):
    assert refusal(decode_action, CLASSIC, action) == "malformed_action"


def test_a_rotating_first_bidder_starts_anywhere_and_moves_on_with_every_deal():
    assert {CLASSIC.opening_first(ClassicRules(), ROTATING, 1, seed) for seed in SEEDS} == {0, 1, 2}
    assert CLASSIC.next_first(ROTATING, said(dealt(first=2), "pass pass pass")) == 0
    assert CLASSIC.next_first(ROTATING, played(playing("34", "56", "7"), "3 pass 7")) == 1


def test_in_a_room_the_host_bids_first_and_then_whoever_went_out():
    assert {CLASSIC.opening_first(ClassicRules(), WINNER, 1, seed) for seed in SEEDS} == {1}
    assert CLASSIC.next_first(WINNER, played(playing("34", "56", "7"), "3 pass 7")) == 2
    assert CLASSIC.next_first(WINNER, said(dealt(first=1, all_pass="showdown"), "pass pass pass")) == 2
