from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.formats.swiss import Swiss, repeated_meetings
from tournaments.formats.pairing import History, Pairing, pair, pair_with_bots

fields = given(players=st.integers(3, 200), size=st.sampled_from([3, 4, 5]), seed=st.integers(0, 1000))
unhurried = settings(deadline=None, max_examples=60)


def people(pairing):
    return [player for lineup in pairing.tables for player in lineup if player]


@pytest.mark.parametrize("size", [3, 4, 5])
@pytest.mark.parametrize("bots", [False, True])
def test_everybody_has_one_seat_or_a_bye_in_every_field(size, bots):
    for players in range(3, 201):
        swiss = Swiss(players, size, bots=bots)
        for pairing in (swiss.play(), swiss.play()):
            assert sorted([*people(pairing), *pairing.byes]) == list(range(1, players + 1))
            assert all(len(lineup) == size for lineup in pairing.tables)
            assert len(pairing.byes) == (0 if bots else players % size)
            assert sum(None in lineup for lineup in pairing.tables) == (bots and players % size > 0)


@unhurried
@fields
def test_byes_go_to_the_lowest_of_those_who_have_had_fewest(players, size, seed):
    swiss = Swiss(players, size, seed=seed)
    byes = Counter(dict.fromkeys(swiss.scores, 0))
    for _ in range(8):
        order, pairing = swiss.order(), swiss.play()
        for resting in pairing.byes:
            assert all((byes[resting], -order.index(resting)) < (byes[p], -order.index(p)) for p in people(pairing))
        byes.update(pairing.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


def test_nobody_sits_with_bots_twice_before_everybody_has_once():
    swiss = Swiss(7, 3, bots=True)
    assert sorted(swiss.play().tables[-1][0] for _ in range(7)) == list(range(1, 8))


@unhurried
@fields
def test_the_second_round_has_no_repeat_wherever_that_is_possible(players, size, seed):
    swiss = Swiss(max(players, size * size), size, seed=seed)
    swiss.play(), swiss.play()
    assert repeated_meetings(swiss.history) == 0


@unhurried
@fields
def test_a_field_of_twelve_tables_plays_four_rounds_without_a_repeat(players, size, seed):
    swiss = Swiss(max(players, 12 * size), size, seed=seed)
    for _ in range(4):
        swiss.play()
    assert repeated_meetings(swiss.history) == 0


def test_nine_players_each_meet_all_the_others_in_four_rounds():
    for seed in range(20):
        swiss = Swiss(9, 3, seed=seed)
        for _ in range(4):
            swiss.play()
        assert repeated_meetings(swiss.history) == 0


def test_where_repeats_cannot_be_avoided_they_are_fewest():
    swiss = Swiss(6, 3)
    swiss.play(), swiss.play()
    assert repeated_meetings(swiss.history) == 2


@unhurried
@fields
def test_players_who_have_not_met_are_seated_strictly_by_standing(players, size, seed):
    order = Swiss(players, size, seed=seed).rng.sample(range(1, players + 1), players)
    pairing = pair(order, History([], hands=3), size=size)
    assert people(pairing) == order[: players - players % size]


@unhurried
@fields
def test_the_same_standings_and_history_give_the_same_pairing(players, size, seed):
    swiss = Swiss(players, size, seed=seed)
    swiss.play(), swiss.play()
    assert swiss.pair() == swiss.pair()


def test_the_leader_is_given_the_next_best_whom_they_have_not_met():
    earlier = Pairing(((1, 2, 9), (3, 7, 8), (4, 5, 6)))
    assert set(pair(range(1, 10), History([earlier], hands=3), size=3).tables[0]) == {1, 3, 4}


@pytest.mark.parametrize("size", [3, 4, 5])
def test_with_one_hand_a_round_each_bids_first_in_turn(size):
    swiss = Swiss(size, size, hands=1)
    assert len({swiss.play().tables[0][0] for _ in range(size)}) == size


def test_against_bots_all_have_the_same_seat_and_the_first_bid_keeps_rotating():
    rounds = [pair_with_bots([7, 8], number, size=3, hands=1).tables for number in (1, 2, 3)]
    assert rounds == [
        ((7, None, None), (8, None, None)),
        ((None, None, 7), (None, None, 8)),
        ((None, 7, None), (None, 8, None)),
    ]


def test_kept_tables_stay_in_rank_order_unless_one_of_their_players_has_gone_or_is_due_a_bye():
    tables = [(1, 2, 3), (6, 5, 4), (7, 8, 9), (10, 11, 12)]
    pairing = pair([1, *range(3, 13)], History([], hands=3), size=3, keep=tables)
    assert pairing == Pairing(((1, 3, 10), (6, 5, 4), (7, 8, 9)), byes=(12, 11))
