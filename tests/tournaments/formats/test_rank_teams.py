from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.catalog import FORMATS
from tournaments.formats.scoring import Result
from tournaments.formats.standings import Entrant, rank, rank_with_final
from tournaments.formats.teams import rank_teams


def standings(points, absent=()):
    """`points` are by player: a number for each hand."""
    results = [
        Result(player, 1, player, hand, 0, score)
        for player, hands in points.items()
        for hand, score in enumerate(hands)
    ]
    entrants = [Entrant(player, lot=0, played=player not in absent) for player in [*points, *absent]]
    return rank(FORMATS["swiss"], entrants, results)


def scores(teams, ranked, best=None):
    return [(team.team, team.score) for team in rank_teams(teams, ranked, best)]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(-50, 50)), max_size=30), st.none() | st.integers(1, 5))
def test_a_team_scores_the_sum_of_its_best_and_the_highest_comes_first(players, best):
    teams = {team: [n for n, (own, _) in enumerate(players) if own == team] for team, _ in players}
    found = scores(teams, standings({n: [points] for n, (_, points) in enumerate(players)}), best)
    assert dict(found) == {
        team: sum(sorted((players[n][1] for n in members), reverse=True)[:best]) for team, members in teams.items()
    }
    assert found == sorted(found, key=lambda team: -team[1])


def test_an_absent_members_nothing_does_not_replace_a_loss():
    assert scores({1: [1, 2, 3]}, standings({1: [6], 2: [-4]}, absent=[3]), best=2) == [(1, 2)]


def test_a_team_that_has_not_played_is_below_one_that_lost():
    assert scores({1: [2], 2: [1], 3: []}, standings({1: [-4]}, absent=[2])) == [(2, -4), (1, 0), (3, 0)]


def test_a_tie_goes_to_more_wins_and_then_to_the_best_placed_player():
    ranked = standings({1: [3], 2: [3], 3: [5], 4: [1], 5: [2, 2], 6: [2]})
    assert scores({1: [1, 2], 2: [3, 4], 3: [5, 6]}, ranked) == [(3, 6), (2, 6), (1, 6)]


def test_losing_the_final_costs_the_team_nothing():
    results = [Result(1, 1, 1, 1, 0, 8), Result(1, 2, 1, 1, 0, -20)]
    ranked = rank_with_final(FORMATS["swiss"], [Entrant(1, 0)], results, qualifying_rounds=1, carry=False)
    assert scores({1: [1]}, ranked) == [(1, 8)]
