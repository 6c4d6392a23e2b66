from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.catalog import FORMATS, OLD_FORMATS, rising_stake, survivors
from tournaments.formats.scoring import Result, by_match_points
from tournaments.formats.standings import Entrant, rank


def hand(players, points, *, table=1, number=1, voided=False):
    return [Result(player, 1, table, number, seat, points[seat], voided) for seat, player in enumerate(players)]


def field(count):
    """Entrants 1 to `count`. A higher number has the better lot."""
    return [Entrant(player, lot=player) for player in range(1, count + 1)]


def order(name, entrants, results):
    return [standing.player for standing in rank(FORMATS[name], entrants, results)]


def test_a_score_is_the_hands_and_the_correction_without_what_was_voided():
    results = hand([1, 2, None], [6, -3, -3]) + hand([1, 2, None], [-4, 8, -4], number=2, voided=True)
    standings = rank(FORMATS["swiss"], [Entrant(1, 0, correction=-1), Entrant(2, 0), Entrant(3, 0, byes=(1,))], results)
    assert [(s.rank, s.player, s.score, s.wins) for s in standings] == [(1, 1, 5, 1), (2, 3, 0, 0), (3, 2, -3, 0)]
    assert [(played.score, played.voided) for played in standings[0].hands] == [(6, False), (0, True)]


def test_a_tie_goes_to_whoever_won_more_hands():
    results = hand([1, 2, 3], [2, -1, -1]) + hand([1, 2, 3], [2, -1, -1], number=2)
    assert order("swiss", field(6), results + hand([4, 5, 6], [4, -2, -2], table=2))[:2] == [1, 4]


def test_then_to_whoever_had_the_stronger_table_mates():
    entrants = [Entrant(2, 0, correction=1), *(entrant for entrant in field(6) if entrant.player != 2)]
    assert order("swiss", entrants, hand([1, 2, 3], [4, -2, -2]) + hand([4, 5, 6], [4, -2, -2], table=2))[:2] == [1, 4]


def test_and_last_to_the_lot():
    assert order("swiss", [Entrant(1, lot=5), Entrant(2, lot=9), Entrant(3, lot=2)], []) == [2, 1, 3]


def test_in_a_knockout_going_further_beats_any_score():
    entrants = [Entrant(1, 0, cut_after=1), Entrant(2, 0, cut_after=2), Entrant(3, 0)]
    assert order("knockout", entrants, hand([1, 2, 3], [9, 0, -9])) == [3, 2, 1]


def test_match_points_are_2_for_each_result_beaten_and_1_for_each_tied():
    results = [Result(table, 1, table, 1, 0, points) for table, points in enumerate([6, -2, 6, -96], 1)]
    assert by_match_points(results) == [5, 2, 5, 0]


def test_match_points_ignore_other_seats_and_other_deals():
    others = [Result(2, 1, 2, 1, 1, 0), Result(3, 1, 2, 2, 0, 0), Result(4, 2, 2, 1, 0, 0)]
    assert by_match_points([Result(1, 1, 1, 1, 0, 6), *others]) == [0] * 4


def one_deal(points, voided=()):
    return [Result(table, 1, table, 1, 0, own, table in voided) for table, own in enumerate(points, 1)]


def test_those_who_all_tie_have_the_same_before_and_after_a_void():
    assert by_match_points(one_deal([4, 4, 4])) == by_match_points(one_deal([4, 4, 4], voided=[2])) == [2, 2, 2]


def test_a_voided_result_gets_the_average_and_the_others_are_scaled_to_the_full_field():
    assert by_match_points(one_deal([6, 2, -2, 99], voided=[4])) == [Fraction(17, 3), 3, Fraction(1, 3), 3]


@given(st.lists(st.integers(-5, 5), min_size=1, max_size=12), st.sets(st.integers(1, 12)))
def test_voids_leave_a_deals_total_as_it_was(points, voided):
    assert sum(by_match_points(one_deal(points, voided))) == len(points) * (len(points) - 1)


def test_the_exact_score_ranks_where_the_rounded_ones_are_equal():
    entrants = [Entrant(1, lot=0), Entrant(2, lot=0), Entrant(3, lot=9), Entrant(4, lot=0), Entrant(5, lot=0)]
    results = [*one_deal([6, 2, -2, 99], voided=[4]), Result(5, 2, 1, 1, 0, 50)]
    assert order("duplicate", entrants, results)[-2:] == [3, 5]


def test_a_duplicate_bye_earns_the_average_of_each_deal_in_its_round():
    results = [r for table in (1, 2, 3) for n in (1, 2) for r in hand([None] * 3, [table, 0, 0], table=table, number=n)]
    (standing,) = rank(FORMATS["duplicate"], [Entrant(1, 0, byes=(1, 2))], results)
    assert (standing.score, standing.byes) == (4, {1: 4, 2: 0})


def test_those_who_played_rank_first():
    entrants = [*field(3), Entrant(4, lot=9, played=False)]
    assert order("swiss", entrants, hand([1, 2, 3], [2, -1, -1])) == [1, 3, 2, 4]


def test_those_whom_only_the_lot_separates_are_marked():
    standings = rank(FORMATS["swiss"], field(3), hand([1, 2, 3], [2, -1, -1]))
    assert [standing.lot_place for standing in standings] == [None, 1, 2]


def test_equal_match_points_are_split_by_the_hands_points():
    results = hand([1, 2, 3], [12, -6, -6]) + hand([4, 5, 6], [2, -1, -1], table=2)
    assert order("duplicate", field(6), results) == [1, 6, 5, 4, 3, 2]


@given(st.lists(st.integers(-5, 5), min_size=1, max_size=60))
def test_each_two_tables_share_2_match_points_a_seat(points):
    results = [Result(table, 1, table, 1, 0, own) for table, own in enumerate(points, 1)]
    assert sum(by_match_points(results)) == len(points) * (len(points) - 1)


def test_the_stake_rises_to_at_most_100():
    assert [rising_stake(30, number) for number in (1, 2, 3, 4, 5)] == [30, 60, 90, 100, 100]


@given(players=st.integers(3, 200), size=st.sampled_from([3, 4, 5]), rounds=st.integers(2, 30))
def test_each_cut_leaves_fewer_whole_tables_and_the_last_round_has_one(players, size, rounds):
    players = max(players, size)
    for rounds_left in range(rounds - 1, 0, -1):
        through = survivors(players, size, rounds_left)
        assert through % size == 0
        assert size <= through < players or through == players == size
        players = through
    assert players == size


def test_forty_players_over_four_rounds_go_to_18_then_6_then_3():
    assert [survivors(40, 3, 3), survivors(18, 3, 2), survivors(6, 3, 1)] == [18, 6, 3]


def test_bots_count_as_table_mates_so_that_sitting_with_them_decides_no_tie():
    results = hand([1, 2, 3], [12, -6, -6]) + hand([4, None, None], [-6, 12, -6], table=2)
    assert [s.opponents for s in rank(FORMATS["knockout"], field(4), results)] == [-12, 6, 6, 6]
    assert [s.opponents for s in rank(OLD_FORMATS["knockout"], field(4), results)] == [-12, 6, 6, 0]
