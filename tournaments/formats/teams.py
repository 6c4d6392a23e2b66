"""Ranks teams from their members' standings."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from tournaments.formats.scoring import Score
from tournaments.formats.standings import Standing


class TeamStanding(NamedTuple):
    team: int
    score: Score
    wins: int
    counted: list[Standing]  # the members whose scores count, best first


def rank_teams(
    teams: Mapping[int, Collection[int]], standings: Iterable[Standing], best: int | None
) -> list[TeamStanding]:
    """Returns the teams, best first. Each scores the sum of its members, or of its `best` so many.

    A final does not count, so that reaching one cannot hurt a team. Nor does a member who did not play, whose 0 would
    otherwise replace a loss. Ties go to more wins, and then to the best-placed member. A team with no player is last.
    """
    played = {standing.player: standing for standing in standings if standing.played}

    def standing_of(team: int) -> TeamStanding:
        members = (played[player] for player in teams[team] if player in played)
        counted = sorted(members, key=lambda member: (-member.qualifying_score, member.rank))[:best]
        score = sum(member.qualifying_score for member in counted)
        return TeamStanding(team, score, sum(member.wins for member in counted), counted)

    def order(team: TeamStanding) -> tuple[bool, Score, int, float, int]:
        top_place = min((member.rank for member in team.counted), default=math.inf)
        return not team.counted, -team.score, -team.wins, top_place, team.team

    return sorted(map(standing_of, teams), key=order)
