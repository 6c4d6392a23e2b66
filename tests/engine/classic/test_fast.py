"""The compiled game against the engine."""

from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.classic import CLASSIC
from engine.classic.actions import Pass, Play
from engine.classic.bots.expert.playing import table_of
from engine.classic.bots.fast import features, packed
from engine.classic.bots.fast.moves import CARDS, MOST_MOVES, legal_moves, move_of
from engine.classic.bots.fast.plans import MOST_CANDIDATES, candidates, plan, without_kickers
from engine.classic.bots.fast.table import BOMBS, HAND, TO_BEAT, TURN, is_over, make_move, may_spring, new_table
from engine.classic.dealing import pack_for
from engine.classic.ranks import pick, ranks_of, tally_of
from engine.classic.rules import ClassicRules
from engine.classic.shapes import legal_plays
from tests.engine.classic.positions import cards, ranks, said, to_act

PACK = pack_for(ClassicRules())
# Whole sets of neighbouring ranks make the aeroplanes that a shuffle seldom does.
CLUMPED = st.lists(st.sampled_from([0, 1, 2, 3, 3, 4]), min_size=13, max_size=13).flatmap(
    lambda counts: st.tuples(st.integers(0, 12), st.sampled_from(["", "X", "XD"])).map(
        lambda ends: cards(ends[1]) + pick(PACK, [r for r in range(ends[0], 13) for _ in range(counts[r])])
    )
)
HANDS = (st.lists(st.sampled_from(PACK), max_size=20, unique=True) | CLUMPED).map(lambda hand: hand[:20]).filter(len)


def pack(held):
    return packed.pack(ranks_of(held))


def listed(generate, *arguments):
    moves = np.empty((MOST_MOVES, 2), np.int64)
    return moves[: generate(*arguments, moves)]


def random_game(seed, mode="full"):
    """Each state of a hand played at random, with the table that has made the same moves."""
    random, rules = Random(seed), ClassicRules(mode=mode, rocket_kickers=bool(seed % 2))
    state = said(CLASSIC.start(rules, CLASSIC.deal(rules, bytes([seed]), 0)), "3")
    options = {"bid": 3, "speed": mode == "speed", "rocket_kickers": rules.rocket_kickers}
    table = new_table([*map(pack, state.hands)], pack(state.deal.kitty), **options)
    while state.turn:
        yield state, table.copy()
        move = random.choice(listed(legal_moves, table[HAND + table[TURN]], table[TO_BEAT], rules.rocket_kickers))
        chosen = pick(state.hands[state.turn[0]], packed.unpack(int(move[CARDS])))
        state = CLASSIC.apply(state, state.turn[0], Play(chosen) if chosen else Pass())
        make_move(table, *move)
    yield state, table


def described(table):
    moves = listed(candidates, table)
    position = np.empty(features.POSITION_FEATURES, np.float32)
    rows = np.empty((len(moves), features.MOVE_FEATURES), np.float32)
    features.describe(table, moves, position, rows)
    return position.tolist(), rows.tolist()


@settings(max_examples=150, deadline=None)
@given(hand=HANDS, other=HANDS, choice=st.integers(0, 10_000), rocket_kickers=st.booleans())
@example(hand=cards("333444555666777888XD"), other=cards("3"), choice=0, rocket_kickers=False)
@example(hand=cards("3333JJJQQQKKKAAA222X"), other=cards("XD"), choice=2, rocket_kickers=True)
@example(hand=cards("33344455566789TJQKA2"), other=cards("9999"), choice=3, rocket_kickers=True)
@example(hand=cards("2222XD"), other=cards("XD"), choice=2, rocket_kickers=True)
def test_the_generator_lists_what_the_engine_does(hand, other, choice, rocket_kickers):
    leads = list(legal_plays(tally_of(other), None, rocket_kickers=True))
    for to_beat in (None, leads[choice % len(leads)]):
        legal = [*legal_plays(tally_of(hand), to_beat, rocket_kickers=rocket_kickers), *[None] * bool(to_beat)]
        found = listed(legal_moves, pack(hand), move_of(to_beat)[1], rocket_kickers)
        assert sorted(map(tuple, found.tolist())) == sorted(map(move_of, legal))


@pytest.mark.parametrize("mode", ["full", "speed"])
def test_a_table_keeps_step_with_the_engine(mode):
    for seed in range(20):
        for state, table in random_game(seed, mode):
            assert table[HAND : HAND + 3].tolist() == [*map(pack, state.hands)]
            assert is_over(table) == (state.phase == "over")
        spring = may_spring(table, state.moves[-1].seat)
        assert CLASSIC.view(state, None).multiplier == 2 ** (table[BOMBS] + spring)


@pytest.mark.parametrize("mode", ["full", "speed"])
def test_training_tells_the_network_exactly_what_a_view_does(mode):
    for seed in range(5):
        for state, table in list(random_game(seed, mode))[:-1]:
            assert described(table) == described(table_of(to_act(state)))


def test_candidates_are_few_and_legal_and_keep_the_pass():
    for seed in range(10):
        for state, table in list(random_game(seed))[:-1]:
            hand = table[HAND + table[TURN]]
            legal = set(listed(legal_moves, hand, table[TO_BEAT], state.rules.rocket_kickers)[:, CARDS])
            offered = listed(candidates, table)[:, CARDS].tolist()
            assert 0 < len(offered) == len(legal.intersection(offered)) <= MOST_CANDIDATES
            assert hand in offered if hand in legal else (0 in offered) == (0 in legal)


@pytest.mark.parametrize(
    ("hand", "plays"),
    [("", 0), ("XD", 1), ("33344456", 1), ("34567789TJ", 2), ("3344556789", 4), ("3579JK2", 7), ("JQKA2", 5)],
)
def test_a_plan_counts_the_fewest_plays(hand, plays):
    assert plan(packed.pack(ranks(hand)))[1] == plays


@pytest.mark.parametrize(("hand", "left"), [("333TK", "K333"), ("666TK", "K666"), ("44466688J2", "2666444")])
def test_each_trio_carries_one_kicker(hand, left):
    assert packed.unpack(without_kickers(packed.pack(ranks(hand)))) == ranks(left)


@settings(deadline=None)
@given(HANDS)
@example(cards("666TK"))
def test_a_loop_over_a_size_runs_as_its_source_says(hand):
    assert without_kickers(pack(hand)) == without_kickers.py_func(pack(hand))


@settings(deadline=None)
@given(st.integers(-(2**63), 2**63 - 1), st.integers(-(2**63), 2**63 - 1))
def test_a_product_wraps_around(factor, other):
    assert packed.wrapped_product(factor, other) == (factor * other + 2**63) % 2**64 - 2**63
