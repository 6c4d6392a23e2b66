from functools import cache
from itertools import chain, combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.formats.swiss import Swiss, repeated_meetings
from tournaments.formats.apart import Apart
from tournaments.formats.pairing import History, Pairing, pair

unhurried = settings(deadline=None, max_examples=100)


def pairs_in(groups):
    return {pair for group in groups for pair in combinations(sorted(filter(None, group)), 2)}


def clashes(pairing, groups):
    return len(pairs_in(pairing.tables) & pairs_in(groups))


def fewest_clashes(players, size, groups, *, bots=False):
    """Tries every seating, with every choice of byes, or every way to place the bots."""
    forbidden = pairs_in(groups)

    @cache
    def best(waiting):
        if not waiting:
            return 0
        tables = ((waiting[0], *others) for others in combinations(waiting[1:], size - 1))
        return min(
            len(forbidden.intersection(combinations(table, 2))) + best(tuple(p for p in waiting if p not in table))
            for table in tables
        )

    if bots:
        return best((*range(-(-len(players) % size), 0), *sorted(players)))
    return min(map(best, combinations(sorted(players), len(players) - len(players) % size)))


def seated(pairing):
    return sorted(filter(None, chain(*pairing.tables)))


def teams_of(sizes):
    numbers = iter(range(1, sum(sizes) + 1))
    return [[next(numbers) for _ in range(size)] for size in sizes]


@st.composite
def small_fields(draw, *, marks):
    size = draw(st.sampled_from([3, 3, 4, 5]))
    players = range(1, draw(st.integers(size, 11)) + 1)
    team_of = {player: draw(st.integers(0, 6)) for player in players}
    teams = [[player for player in players if team_of[player] == team] for team in range(1, 7)]
    marked = draw(st.lists(st.sets(st.sampled_from(players), min_size=2, max_size=3), max_size=marks))
    return Swiss(
        len(players), size, seed=draw(st.integers(0, 99)), bots=draw(st.booleans()), teams=teams, marked=marked
    )


@unhurried
@given(small_fields(marks=6))
def test_nobody_meets_a_team_mate_or_a_marked_person_if_any_seating_avoids_it(swiss):
    groups = [*swiss.teams, *swiss.marked]
    avoidable = fewest_clashes(swiss.scores, swiss.size, groups, bots=swiss.bots) == 0
    for _ in range(3):
        pairing = swiss.play()
        assert sorted([*seated(pairing), *pairing.byes]) == sorted(swiss.scores)
        assert all(len(lineup) == swiss.size and any(lineup) for lineup in pairing.tables)
        assert (clashes(pairing, groups) == 0) == avoidable


@unhurried
@given(small_fields(marks=0))
def test_where_team_mates_must_meet_as_few_do_as_possible(swiss):
    for _ in range(3):
        pairing = swiss.play()
        assert clashes(pairing, swiss.teams) == fewest_clashes(seated(pairing), swiss.size, swiss.teams, bots=True)


@settings(deadline=None, max_examples=40)
@given(tables=st.integers(2, 30), size=st.sampled_from([3, 4, 5]), seed=st.integers(0, 1000))
def test_a_seating_is_found_when_teams_have_a_member_for_every_table_and_marks_cross_them(tables, size, seed):
    rng = Random(seed)
    players = rng.sample(range(1, tables * size + 1), tables * size)
    possible = [players[start : start + size] for start in range(0, len(players), size)]
    teams = [[table[seat] for table in possible] for seat in range(rng.randint(1, size))]
    marked = [[rng.choice(table) for table in rng.sample(possible, rng.randint(2, min(4, tables)))] for _ in possible]
    swiss = Swiss(len(players), size, seed=seed, teams=teams, marked=marked)
    assert [clashes(swiss.play(), teams + marked) for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_large_field_in_as_many_teams_as_seats_has_one_of_each_at_every_table(size):
    swiss = Swiss(200 * size, size, teams=teams_of([200] * size))
    assert [clashes(swiss.play(), swiss.teams) for _ in range(3)] == [0, 0, 0]
    assert repeated_meetings(swiss.history) == 0


def test_ten_teams_of_six_play_six_rounds_with_no_clash_and_no_repeat():
    swiss = Swiss(60, 3, teams=teams_of([6] * 10))
    assert not any(clashes(swiss.play(), swiss.teams) for _ in range(6))
    assert repeated_meetings(swiss.history) == 0


def test_meeting_again_is_better_than_meeting_a_team_mate():
    swiss = Swiss(6, 3, teams=teams_of([2, 2, 2]))
    assert not any(clashes(swiss.play(), swiss.teams) for _ in range(6))
    assert repeated_meetings(swiss.history) > 0


def test_two_teams_never_get_a_table_to_themselves():
    swiss = Swiss(24, 3, teams=teams_of([12, 12]))
    assert [clashes(swiss.play(), swiss.teams) for _ in range(4)] == [8] * 4


def test_byes_go_round_everybody_when_teams_allow_it():
    swiss = Swiss(13, 3, teams=teams_of([4, 3, 3, 3]))
    assert sorted(swiss.play().byes[0] for _ in range(13)) == list(range(1, 14))


def test_a_team_with_one_too_many_for_the_tables_takes_the_bye_in_turns():
    swiss = Swiss(7, 3, teams=teams_of([3]))
    assert sorted(swiss.play().byes[0] for _ in range(3)) == [1, 2, 3]


def test_bots_are_shared_out_if_that_parts_team_mates():
    pairing = pair([1, 2, 3, 4], History([], hands=3), size=3, bots=True, apart=Apart(teams_of([2, 2])))
    assert sorted(map(set, pairing.tables), key=lambda table: 2 in table) in (
        [{1, 3, None}, {2, 4, None}],
        [{1, 4, None}, {2, 3, None}],
    )


def test_the_leader_is_given_the_next_best_who_are_not_team_mates():
    pairing = pair(range(1, 13), History([], hands=3), size=3, apart=Apart([[1, 2], [3, 4]]))
    assert pairing == Pairing(((1, 3, 5), (2, 4, 6), (7, 8, 9), (10, 11, 12)))


def test_kept_tables_are_given_up_if_the_rest_are_team_mates():
    teams = [[4, 5]]
    pairing = pair(range(1, 7), History([], hands=3), size=3, keep=[(1, 2, 3)], apart=Apart(teams))
    assert clashes(pairing, teams) == 0
