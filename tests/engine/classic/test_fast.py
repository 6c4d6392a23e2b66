"""The compiled game against the engine."""

from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.classic import CLASSIC, wild
from engine.classic.bots.expert.tables import action_for, move_for, place_of, table_of
from engine.classic.bots.fast import features, packed
from engine.classic.bots.fast.moves import BOMB, CARDS, CODE, MOST_MOVES, SOFT, code_for, legal_moves, parts_of
from engine.classic.bots.fast.packed import WILD
from engine.classic.bots.fast.plans import MOST_CANDIDATES, candidates, plan, without_kickers
from engine.classic.bots.fast.table import (
    BID,
    DOUBLINGS,
    HAND,
    RAISED,
    TO_BEAT,
    TURN,
    WILD_RANK,
    is_over,
    make_move,
    may_spring,
    new_tables,
    opened,
)
from engine.classic.dealing import pack_for
from engine.classic.ranks import NAMES, pick, ranks_of, tally_of
from engine.classic.rules import ClassicRules
from engine.classic.shapes import legal_plays
from tests.engine.classic.positions import cards, playing, ranks, said, to_act

PACK = pack_for(ClassicRules())
# Whole sets of neighbouring ranks make the aeroplanes that a shuffle seldom does.
CLUMPED = st.lists(st.sampled_from([0, 1, 2, 3, 3, 4]), min_size=13, max_size=13).flatmap(
    lambda counts: st.tuples(st.integers(0, 12), st.sampled_from(["", "X", "XD"])).map(
        lambda ends: cards(ends[1]) + pick(PACK, [r for r in range(ends[0], 13) for _ in range(counts[r])])
    )
)
HANDS = (st.lists(st.sampled_from(PACK), max_size=20, unique=True) | CLUMPED).map(lambda hand: hand[:20]).filter(len)
MODES = {
    "full": ({}, "3"),
    "speed": ({"mode": "speed"}, "3"),
    "open": ({"open_hand": True}, "3 show"),
    "wild": ({"wild": True, "raises": "everyone"}, "3 x1 x1 x2"),
    "wild and open": ({"wild": True, "open_hand": True}, "3 show"),
}


def pack(held, wild_rank=None):
    return packed.moved(packed.pack(ranks_of(held)), place_of(wild_rank), WILD)


def move_of(combo):
    return packed.pack(combo.ranks) if combo else 0, code_for(combo)


def listed(generate, *arguments):
    moves = np.empty((MOST_MOVES, 2), np.int64)
    return moves[: generate(*arguments, moves)]


def random_game(seed, mode="full"):
    """Each state of a hand played at random, with the table that has made the same moves."""
    options, words = MODES[mode]
    random, rules = Random(seed), ClassicRules(rocket_kickers=bool(seed % 2), **options)
    state = said(CLASSIC.start(rules, deal := CLASSIC.deal(rules, bytes([seed]), 0)), words)
    dealt = np.array([[*map(pack, deal.hands)]]), np.array([pack(deal.kitty)]), np.array([place_of(state.wild)])
    tables = new_tables(*dealt, mode == "speed", rules.rocket_kickers)
    (table,) = opened(tables) if state.shows else tables
    table[BID], table[RAISED : RAISED + 3] = 3, (-1, 0, 1) if "raises" in options else 0
    while state.turn:
        yield state, table.copy()
        move = random.choice(legal_at(table, rules))
        action = action_for(to_act(state), move)
        assert move_for(action, state.wild) == tuple(move)
        state = CLASSIC.apply(state, state.turn[0], action)
        make_move(table, *move)
    yield state, table


def legal_at(table, rules):
    return listed(legal_moves, table[HAND + table[TURN]], table[TO_BEAT], rules.rocket_kickers, table[WILD_RANK])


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
        found = listed(legal_moves, pack(hand), code_for(to_beat), rocket_kickers, WILD)
        assert sorted(map(tuple, found.tolist())) == sorted(map(move_of, legal))


@settings(max_examples=60, deadline=None)
@given(hand=HANDS, wild_rank=st.integers(0, 12), wilds=st.integers(1, 4), kept=st.sampled_from([0, 2, 4, 6, 16]))
@example(hand=cards("444555666777889TJQXD"), wild_rank=0, wilds=4, kept=16)
@example(hand=cards("3344556677889TJQ"), wild_rank=12, wilds=4, kept=16)
def test_with_wild_cards_every_move_is_legal_and_a_small_hand_misses_no_body(hand, wild_rank, wilds, kept):
    name = NAMES[wild_rank]
    text = "".join(card[0] for card in hand if card[0] != name)[:kept] + name * wilds
    view = to_act(playing(text, "", "", wild=name))
    found = listed(legal_moves, pack(view.hand, wild_rank), 0, True, wild_rank)
    assert len(found) < MOST_MOVES / 2
    for move in found:
        CLASSIC.preview(view, action := action_for(view, move))
        assert move_for(action, wild_rank) == tuple(move)
    if len(text) <= 10:
        every = wild.legal_plays(tally_of(view.hand), None, wild_rank, rocket_kickers=True)
        missed = {code_for(combo) for combo in every} - set(found[:, CODE])
        assert all(parts[:2] == (BOMB, SOFT) and text.count(NAMES[parts[2]]) == 4 for parts in map(parts_of, missed))


@pytest.mark.parametrize("mode", MODES)
def test_a_table_keeps_step_with_the_engine(mode):
    for seed in range(12):
        for state, table in random_game(seed, mode):
            assert table[HAND : HAND + 3].tolist() == [pack(hand, state.wild) for hand in state.hands]
            assert is_over(table) == (state.phase == "over")
        spring = may_spring(table, state.moves[-1].seat)
        assert CLASSIC.view(state, None).multiplier == 2 ** (table[DOUBLINGS] + spring)


@pytest.mark.parametrize("mode", MODES)
def test_training_tells_the_network_exactly_what_a_view_does(mode):
    for seed in range(5):
        for state, table in list(random_game(seed, mode))[:-1]:
            assert described(table) == described(table_of(to_act(state)))


@pytest.mark.parametrize("mode", ["full", "wild"])
def test_candidates_are_few_and_legal_and_keep_the_pass(mode):
    for seed in range(10):
        for state, table in list(random_game(seed, mode))[:-1]:
            hand = table[HAND + table[TURN]]
            legal, offered = legal_at(table, state.rules).tolist(), listed(candidates, table).tolist()
            assert 0 < len(offered) == sum(move in offered for move in legal) <= MOST_CANDIDATES
            legal, offered = ({move[CARDS] for move in moves} for moves in (legal, offered))
            assert hand in offered if hand in legal else (0 in offered) == (0 in legal)


@pytest.mark.parametrize(
    ("hand", "plays"),
    [("", 0), ("XD", 1), ("33344456", 1), ("34567789TJ", 2), ("3344556789", 4), ("3579JK2", 7), ("JQKA2", 5)],
)
def test_a_plan_counts_the_fewest_plays(hand, plays):
    assert plan(packed.pack(ranks(hand)))[1] == plays


@pytest.mark.parametrize(
    ("hand", "plays"), [("9", 1), ("3457 9", 1), ("KK 99", 1), ("K 9", 1), ("X 9", 2), ("3344Q 9", 3)]
)
def test_a_plan_fills_a_gap_or_a_set_with_a_wild_card(hand, plays):
    assert plan(pack(cards(hand.replace(" ", "")), NAMES.index("9")))[1] == plays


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
