"""The expert and the coach with robbing, raises, an open hand and wild cards."""

from itertools import product
from random import Random

import pytest

from engine.classic import CLASSIC
from engine.classic.actions import Raise, Swap
from engine.classic.bots.expert.deals import Deals
from engine.classic.bots.fast.packed import less, size
from engine.classic.dealing import pack_for
from engine.classic.rules import PRESETS, ClassicRules
from tests.engine.classic.positions import dealt, play_of, played, said, to_act
from tests.engine.classic.test_fast import pack
from tests.engine.classic.test_levels import STRONG, WEAK, appraised, move
from tests.engine.playouts import play_out

HAPPY, CONTEST = PRESETS["happy"].rules, PRESETS["contest"].rules
FAIR = "X22AKKQJT99876544"
each_pack = pytest.mark.parametrize("wild", [None, "6"])


def chance(state):
    view = to_act(state)
    return CLASSIC.appraise(view, CLASSIC.hints(view)[0], Random(0)).after_best.chance


@pytest.mark.slow
def test_it_plays_legally_under_every_mix_of_the_rules():
    for seed, (bidding, raises, wild) in enumerate(product(("points", "rob"), ("none", "farmers", "everyone"), (0, 1))):
        rules = ClassicRules(
            bidding=bidding,
            raises=raises,
            wild=bool(wild),
            open_hand=seed % 3 == 0,
            mode="full" if wild else CLASSIC.variants[seed // 2 % 3],
            doubling=(bidding, raises) == ("points", "none"),
            all_pass="showdown",
            jokers_must_bid=True,
            cap=(None, 8)[seed // 2 % 2],
        )
        assert play_out(CLASSIC, rules, seed, CLASSIC.quick_expert).state.phase == "over"


@each_pack
def test_it_calls_and_robs_on_a_strong_hand_only(wild):
    assert [move(dealt(hand, wild=wild, **HAPPY)) for hand in (STRONG, WEAK)] == ["call", "pass"]
    assert [move(said(dealt(hand, first=2, wild=wild, **HAPPY), "call")) for hand in (STRONG, WEAK)] == ["rob", "pass"]


def test_both_jokers_must_call_but_need_not_have_the_last_word():
    state = dealt("XD" + WEAK[:15], jokers_must_bid=True, **HAPPY)
    assert move(state) == "call"
    assert move(said(state, "call rob rob")) == "pass"


@each_pack
def test_a_landlord_raises_and_shows_a_strong_hand_only(wild):
    for hand, kitty, raised, shown in (STRONG, "JT9", "x4", "show"), (WEAK, "T4K", "x1", "hide"):
        state = said(dealt(hand, kitty=kitty, wild=wild, **HAPPY), "call pass pass")
        assert (move(state), move(said(state, "x1 x1 x1"))) == (raised, shown)


def test_a_farmer_doubles_or_raises_on_a_strong_hand_only():
    assert [move(said(dealt(hand, first=2, **CONTEST), "3")) for hand in (STRONG, WEAK)] == ["double", "no"]
    assert [move(said(dealt(hand, first=2, **HAPPY), "call pass pass")) for hand in (STRONG, WEAK)] == ["x4", "x1"]


def test_a_farmer_fears_a_landlord_more_who_bid_more():
    assert chance(said(dealt(FAIR, first=1, **CONTEST), "3")) < chance(
        said(dealt(FAIR, first=1, **CONTEST), "1 pass pass")
    )


def test_wild_cards_in_the_kitty_are_good_for_the_landlord():
    with_them, without = (said(dealt(FAIR, kitty="333", wild=rank, **HAPPY), "call pass pass") for rank in "38")
    assert chance(with_them) > chance(without) + 0.1


def test_the_coach_counts_a_raise_in_the_score_and_not_in_the_chance():
    state = said(dealt(WEAK, kitty="T4K", raises="everyone"), "3")
    plain, raised = (appraised(state, Raise(value)).after_played for value in (1, 4))
    assert raised.chance == plain.chance < 0.3
    assert raised.score == pytest.approx(4 * plain.score)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_guessed_deal_is_a_whole_pack_and_remembers_the_swap(direction):
    state = dealt(mode="swap", direction=direction, **HAPPY)
    for seat, hand in enumerate(state.hands):
        state = CLASSIC.apply(state, seat, Swap(hand[:3]))
    view = to_act(said(state, "call pass pass"))
    for hands in Deals(view, 20, Random(0)).hands:
        assert ([*map(size, hands)], hands[0]) == ([17] * 3, pack(state.hands[0]))
        assert hands.sum() + pack(view.kitty) == pack(pack_for(view.rules))
        assert not less(pack(view.swap.given), hands[direction])


def test_a_farmers_chance_depends_on_the_open_hand_that_it_sees():
    def against(landlord, word):
        state = dealt(landlord, "2AKKQJJT998876544", kitty="357", open_hand=True)
        return chance(played(said(state, f"3 {word}"), "3"))

    strong, weak = "XD222AAAKKQQQ4466", "33455667889TTJJQK"
    assert against(strong, "hide") == against(weak, "hide")
    assert against(strong, "show") < against(weak, "show") - 0.3


def test_it_goes_out_with_the_reading_that_scores_most():
    state = said(dealt("3344556677889999K", kitty="KK2", wild="2"), "3")
    assert move(played(state, "334455667788 pass pass 9999 pass pass")) == "KKK2=K"


def test_the_coach_tells_two_readings_of_the_same_cards_apart():
    state = said(dealt("3345555789TJQAA26", kitty="KKK", wild="6"), "3")
    bomb, trio = (appraised(state, play_of(state, text)).after_played for text in ("KKK6=K", "KKK6"))
    assert bomb != trio


def test_the_coach_does_not_mind_what_a_wild_kicker_stands_for():
    state = played(said(dealt("334455667788999KK", kitty="KT2", wild="2"), "3"), "334455667788 pass pass")
    one, other = (appraised(state, play_of(state, text)).after_played for text in ("9992", "9992=4"))
    assert one == other
