"""The expert's guesses at the unseen cards, and how it plays them on."""

import numpy as np
import pytest

from engine.classic.bots.expert.guessing import likely_layouts
from engine.classic.bots.expert.network import WIN, Judgement, weights_for
from engine.classic.bots.expert.search import Playouts, look_ahead
from engine.classic.bots.expert.tables import table_of
from engine.classic.bots.fast import features
from engine.classic.bots.fast.guesses import GUESS_LOGITS, GUESSED_RANKS, guessed, logit_indexes
from engine.classic.bots.fast.packed import WILD, at_least, count, less, size, span
from engine.classic.bots.fast.plans import plan
from engine.classic.bots.fast.table import (
    COUNT,
    DOUBLINGS,
    HAND,
    KNOWN,
    LET_GO,
    PLAYS,
    SHED,
    SHED_WAYS,
    TURN,
    new_tables,
)
from engine.classic.ranks import ACE, TWO
from engine.classic.shapes import read
from engine.training.classic.guessing import logit_errors
from tests.engine.classic.positions import cards, dealt, played, said, to_act
from tests.engine.classic.test_fast import MODES, move_of, pack, random_game

BY_CHANCE = np.zeros(GUESS_LOGITS, np.float32)


def ending(*hands, turn=0, shown=False):
    """Late in a hand, with no spring left to win."""
    (table,) = new_tables(
        np.array([[pack(cards(hand)) for hand in hands]]), np.array([0]), np.array([WILD]), False, True
    )
    table[TURN], table[PLAYS : PLAYS + 3] = turn, 2
    table[KNOWN : KNOWN + 3] = shown * table[HAND : HAND + 3]
    return table


def luck(guesses):
    return np.random.default_rng(0).random((guesses, GUESSED_RANKS), np.float32)


def position_of(table):
    position = np.empty((1, features.POSITION_FEATURES), np.float32)
    features.describe(table, np.empty((0, 2), np.int64), position[0], np.empty((0, features.MOVE_FEATURES), np.float32))
    return position


def moves_of(*leads):
    return np.array([move_of(read(cards(lead))) for lead in leads])


def outcomes(table, *leads):
    return Playouts(table, 0, np.random.default_rng(0)).outcomes(table[None], moves_of(*leads))[0]


def raced(table, edges):
    """The edge of each lead after the look-ahead, given the network's."""
    judgement = Judgement(np.zeros((1, 2), np.float32), np.array([[edge, 0] for edge in edges.values()], np.float32))
    advantages = look_ahead(table, position_of(table), moves_of(*edges), judgement, 0, np.random.default_rng(0))
    return dict(zip(edges, advantages[:, WIN].tolist(), strict=True))


def likely_and_blind(state, seat):
    """A seat's hand in 500 of the expert's guesses, and in as many fair deals of the unseen cards."""
    table = table_of(to_act(state))
    likely = likely_layouts(weights_for(False), table, position_of(table), 500, np.random.default_rng(0))
    return likely[:, HAND + seat], guessed(table[None], BY_CHANCE[None], luck(500))[:, HAND + seat]


@pytest.mark.parametrize("mode", MODES)
def test_a_guess_moves_only_unseen_cards_and_fits_all_that_is_known(mode):
    logits = np.random.default_rng(0).normal(0, 3, GUESS_LOGITS).astype(np.float32)
    extremes = np.array([[0] * GUESSED_RANKS, [1] * GUESSED_RANKS], np.float32)
    for _, table in list(random_game(1, mode))[:-1]:
        own = HAND + table[TURN]
        for guess in guessed(table[None], logits[None], np.vstack([luck(4), extremes])):
            hands = guess[HAND : HAND + 3]
            assert (guess[own], hands.sum()) == (table[own], table[HAND : HAND + 3].sum())
            assert [*map(size, hands)] == [*table[COUNT : COUNT + 3]]
            assert not any(map(less, table[KNOWN : KNOWN + 3], hands))
            assert np.array_equal(guess[COUNT:], table[COUNT:])


@pytest.mark.parametrize(("odds", "share"), [(1, 1 / 3), (4, 2 / 3)])
def test_a_leaning_multiplies_the_odds_of_a_fair_deal(odds, share):
    """By chance, both aces are in the hand of two cards one time in three."""
    table, logits = ending("3399", "AA", "4"), BY_CHANCE.copy()
    logits[logit_indexes(pack(cards("AA4")), ACE, 2)[0]] = np.log(odds)
    hands = guessed(table[None], logits[None], luck(3000))[:, HAND + 1]
    assert np.mean(hands == pack(cards("AA"))) == pytest.approx(share, abs=0.03)


def test_training_pulls_the_guesses_towards_the_true_cards():
    table = ending("3399", "AA", "4")
    (errors,) = logit_errors(table[None], BY_CHANCE[None])
    slots = [logit_indexes(pack(cards("AA4")), ACE, aces) for aces in range(3)]
    assert errors[slots] == pytest.approx(np.array([[0, 0], [2 / 3, 2 / 3], [1 / 3 - 1, 1 / 3 - 1]]), abs=1e-6)


def test_a_landlord_who_lets_a_farmers_ace_go_is_guessed_to_hold_fewer_twos():
    state = played(said(dealt("34", "A5", "56"), "3"), "3 A pass pass 5")
    likely, blind = likely_and_blind(state, 0)
    assert sum(count(hand, TWO) for hand in likely) < sum(count(hand, TWO) for hand in blind)


def test_a_landlord_who_gives_a_jack_as_a_kicker_is_less_often_guessed_to_have_a_loose_low_card():
    def has_one(hand):
        *_, sets = plan(hand)
        return bool(at_least(sets, 1) & ~at_least(sets, 2) & span(0, 6))

    likely, blind = likely_and_blind(played(said(dealt("333J", "4", "5"), "3"), "333J"), 0)
    assert sum(map(has_one, likely)) < 0.8 * sum(map(has_one, blind))


def test_the_table_notes_how_each_single_and_pair_was_shed():
    table = table_of(to_act(played(said(dealt("333J55", "4449", "TT"), "3"), "333J pass pass 55 pass TT")))
    by_way = table[SHED : SHED + 3 * SHED_WAYS].reshape(SHED_WAYS, 3).tolist()
    assert by_way == [[pack(cards("J")), 0, 0], [pack(cards("5")), 0, 0], [0, 0, 0], [0, 0, pack(cards("T"))]]
    assert table[LET_GO : LET_GO + 3].tolist() == [0, *[move_of(read(cards("333J")))[1]] * 2]


def test_an_ending_with_every_card_known_is_foreseen_exactly():
    assert outcomes(ending("399", "A", "4", shown=True), "99", "3").tolist() == [[1, 0], [-1, 0]]


def test_a_farmer_wins_when_its_partner_goes_out():
    assert outcomes(ending("A", "3KKK99", "4", turn=1, shown=True), "3")[0, WIN] == 1
    assert outcomes(ending("A", "4", "3KKK99", turn=2, shown=True), "3")[0, WIN] == -1


def test_only_bombs_still_to_come_are_a_bonus():
    table = ending("55553", "A", "4", shown=True)
    table[DOUBLINGS] = 2
    assert outcomes(table, "5555").tolist() == [[1, 1]]


def test_looking_ahead_does_not_depend_on_where_the_unseen_cards_lie():
    one, other = ending("33579KK2", "4468AA", "6TTJQ2"), ending("33579KK2", "6TTJQ2", "4468AA")
    edges = {"33": 0, "5": -0.125}
    assert raced(one, edges) == raced(other, edges) != edges


def test_the_race_overrules_the_network_but_leaves_out_a_move_that_is_far_behind():
    table = ending("3KK", "A", "4", shown=True)
    assert raced(table, {"K": 0, "KK": -0.5})["KK"] > 0
    assert raced(table, {"K": 0, "KK": -4}) == {"K": 0, "KK": -4}
