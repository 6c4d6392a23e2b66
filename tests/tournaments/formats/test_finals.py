from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.catalog import FORMATS, with_final
from tournaments.formats.scoring import Result
from tournaments.formats.standings import Entrant, rank, rank_with_final

POINTS = st.integers(-8, 8)


def table(round_number, number, players, landlord_points):
    points = [2 * landlord_points, -landlord_points, -landlord_points]
    return [Result(player, round_number, number, 1, seat, points[seat]) for seat, player in enumerate(players)]


@st.composite
def events(draw):
    """Two qualifying rounds, the standings after them, and a final of the top three."""
    qualifying = FORMATS[draw(st.sampled_from(["swiss", "duplicate"]))]
    players, results = range(1, 3 * draw(st.integers(1, 5)) + 1), []
    for round_number in (1, 2):
        seated = draw(st.permutations(players))
        for first in range(0, len(seated), 3):
            results += table(round_number, first, seated[first : first + 3], draw(POINTS))
    before = rank(qualifying, [Entrant(player, player) for player in players], results)
    finalists = [standing.player for standing in before[:3]]
    final = table(3, 1, draw(st.permutations(finalists)), draw(POINTS))
    entrants = [Entrant(player, player, cut_after=None if player in finalists else 2) for player in players]
    return qualifying, entrants, results, final, before


@given(events(), st.booleans())
def test_finalists_rank_by_the_final_then_as_they_qualified_and_the_rest_keep_their_places(event, carry):
    qualifying, entrants, results, final, before = event
    after = rank_with_final(qualifying, entrants, results + final, qualifying_rounds=2, carry=carry)
    won = {result.player: result.points for result in final}
    scores = {standing.player: won[standing.player] + carry * standing.score for standing in before[:3]}
    assert [(s.player, s.score) for s in after[:3]] == sorted(scores.items(), key=lambda item: -item[1])
    assert [(s.rank, s.player, s.score) for s in after[3:]] == [(s.rank, s.player, s.score) for s in before[3:]]
    assert {s.player: s.qualifying_score for s in after} == {s.player: s.score for s in before}


@given(events())
def test_a_finals_hands_are_worth_their_points_and_change_no_earlier_hand(event):
    qualifying, _entrants, results, final, _before = event
    worth = with_final(qualifying, 2).worth(final + results)
    assert worth == [result.points for result in final] + qualifying.worth(results)
