"""The easy and expert bots. Their strength is measured in tests/benchmarks."""

import os
import subprocess
import sys
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from engine.classic import CLASSIC
from engine.classic.actions import Bid, Pass, Play, Swap
from engine.classic.bots.expert.network import WEIGHTS_FILE, WILD_WEIGHTS_FILE
from engine.classic.bots.expert.tables import table_of
from engine.classic.bots.fast.packed import unpack
from engine.classic.bots.fast.table import KNOWN
from engine.classic.ranks import pick
from engine.classic.rules import ClassicRules
from engine.game import Estimate
from tests.benchmarks.classic_matches import both_sides
from tests.engine.classic.positions import dealt, played, ranks, said, spelled, to_act
from tests.engine.playouts import play_out

EASY, NORMAL, EXPERT = CLASSIC.bots.values()
STRONG, WEAK = "DX2222AAAKKKQQQJJ", "3344577889JJQ5K36"


def move(state, bot=EXPERT, seed=0):
    return spelled(bot(to_act(state), Random(seed)))


def appraised(state, action, text=""):
    view = to_act(state)
    return CLASSIC.appraise(view, action(pick(view.hand, ranks(text))) if text else action, Random(0))


def two_plays_from_out(last, **options):
    """The landlord has bid 3 and led 15 cards, which nobody beat, and holds the five of `last`."""
    return played(
        said(dealt("333444555666777" + last[:2], kitty=last[2:], **options), "3"), "333444555666777 pass pass"
    )


@pytest.mark.slow
def test_both_play_legally_under_every_set_of_options():
    choices = product(("redeal", "showdown"), (False, True), (False, True), (False, True))
    for seed, (all_pass, doubling, forced, kickers) in enumerate(choices):
        options = {"all_pass": all_pass, "doubling": doubling, "jokers_must_bid": forced, "rocket_kickers": kickers}
        rules = ClassicRules(mode=CLASSIC.variants[seed % 3], cap=(None, 8)[seed % 2], **options)
        hand = play_out(CLASSIC, rules, seed, lambda view, random: (EXPERT if view.seat else EASY)(view, random))
        assert hand.state.phase == "over"


@pytest.mark.slow
@pytest.mark.parametrize(("upper", "lower"), [(EXPERT, NORMAL), (NORMAL, EASY)], ids=["expert", "normal"])
def test_each_level_beats_the_one_below(upper, lower):
    assert sum(game > 0 for deal in range(20) for game in both_sides(upper, lower, ClassicRules(), deal)) > 24


def test_easy_varies_but_never_misses_going_out_or_slips_into_a_bomb():
    assert len({move(said(dealt(), "3"), EASY, seed) for seed in range(30)}) > 1
    assert {move(two_plays_from_out("89TJQ"), EASY, seed) for seed in range(30)} == {"89TJQ"}
    following = played(said(dealt("3", "2222XD"), "3"), "3")
    assert not {move(following, EASY, seed) for seed in range(30)} & {"2222", "XD"}


def test_expert_bids_on_a_strong_hand_only():
    assert move(dealt(STRONG)) == "3"
    assert move(dealt(WEAK)) == "pass"


def test_expert_doubles_on_a_strong_hand_only_whoever_bids_first():
    assert move(said(dealt(STRONG, first=2, doubling=True), "3")) == "double"
    assert move(said(dealt(WEAK, first=2, doubling=True), "3")) == "no"


def test_expert_bids_when_the_rules_force_it():
    assert move(dealt("XD" + WEAK[:15], jokers_must_bid=True)) == "3"


def test_expert_swaps_its_loose_cards_and_never_a_two_or_a_joker():
    assert set(move(dealt("357999TTTJJJAA22D", mode="swap"))) == set("357")
    assert not set(move(dealt("X2AKKQJJ999876543", mode="swap"))) & set("2X")


@pytest.mark.parametrize("direction", [1, -1])
def test_expert_remembers_where_its_swap_went(direction):
    state = dealt("357", mode="swap", direction=direction)
    for seat, hand in enumerate(state.hands):
        state = CLASSIC.apply(state, seat, Swap(pick(hand, ranks("357")) if seat == 0 else hand[:3]))
    table = table_of(to_act(said(state, "3")))
    assert (unpack(table[KNOWN + direction % 3]), table[KNOWN + -direction % 3]) == (ranks("753"), 0)


def test_expert_doubles_the_score_with_a_bomb_that_risks_nothing():
    state = played(said(dealt("3456789TJQKAXD222", kitty="234"), "3"), "3456789TJQKA pass pass")
    while state.turn:
        state = CLASSIC.apply(state, state.turn[0], EXPERT(to_act(state), Random(0)))
    assert state.hands[0] == ()
    assert {"bomb", "rocket"} & {move.shape for move in state.moves if move.seat == 0}


def test_going_out_is_appraised_exactly():
    """A bid of 3 and a spring, from two farmers."""
    assert appraised(two_plays_from_out("89TJQ"), Play, "89TJQ").after_played == Estimate(1, 12)


def test_an_appraised_score_is_in_stakes_and_counts_doubles_within_the_cap():
    state = said(dealt("3333444455556666X", kitty="D22", doubling=True, cap=8, stake=7), "3 double no double")
    state = played(state, "3333 pass pass 4444 pass pass 5555 pass pass 6666 pass pass 22 pass pass")
    assert appraised(state, Play, "XD").after_played == Estimate(1, 3 * 8 * (4 + 1))


def test_a_blunder_costs_much_in_every_phase():
    bidding = appraised(dealt(WEAK), Bid(3))
    assert bidding.best == Pass()
    assert bidding.after_played.score < bidding.after_best.score - 2
    swapping = appraised(dealt("34679TJJQKA22XD55", mode="swap"), Swap, "XD2")
    assert swapping.after_played.score < swapping.after_best.score - 2
    playing = appraised(said(dealt("3345667899JQKA22X", kitty="8TA"), "3"), Play, "22")
    assert playing.after_played.chance < playing.after_best.chance - 0.05


def test_a_play_that_differs_from_the_experts_only_in_suit_costs_nothing():
    state = played(said(dealt("A", "2223344556677889T"), "3"), "A")
    view = to_act(state)
    twos = [CLASSIC.appraise(view, Play((card,)), Random(0)) for card in view.hand[:3]]
    assert len({appraisal.after_played for appraisal in twos}) == 1
    best = EXPERT(view := to_act(said(dealt(), "3")), Random(0))
    reordered = replace(best, cards=best.cards[::-1])
    assert CLASSIC.appraise(view, reordered, Random(0)).best == reordered


def test_the_weights_are_small():
    assert WEIGHTS_FILE.stat().st_size + WILD_WEIGHTS_FILE.stat().st_size < 5_000_000


def python(code, **environment):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)


def test_the_game_can_be_imported_without_numba_or_numpy():
    assert python("import sys, engine.classic; print({'numba', 'numpy'} & set(sys.modules))").stdout == "set()\n"


@pytest.mark.slow
def test_it_compiles_where_no_cache_can_be_written():
    code = "from engine.classic.bots.fast.packed import size; print(size(0x43))"
    only_an_unwritable_folder = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": os.devnull,
    }
    assert python(code, **only_an_unwritable_folder).stdout == "7\n"
