"""The team standings, which are part of a tournament."""

import threading
from typing import Annotated, TypedDict
from weakref import WeakKeyDictionary

from cachetools import cached

from accounts.common.api import with_description
from tournaments.api.serializers.players import encoded_list
from tournaments.selectors.standings import Standings
from tournaments.teams.selectors import Member, TeamLine, lines_beside


class TeamMember(TypedDict):
    user: Annotated[str, with_description("Their id.")]
    name: Annotated[str, with_description("The name to show.")]
    score: Annotated[float | None, with_description("Without a final. Null until they have played.")]
    counts: Annotated[bool, with_description("Whether it is part of the team's score.")]


class TeamStanding(TypedDict):
    id: Annotated[str, with_description("The team's id.")]
    rank: Annotated[int, with_description("From 1.")]
    name: Annotated[str, with_description("The team's name.")]
    score: Annotated[int, with_description("`exact_score`, rounded.")]
    exact_score: Annotated[float, with_description("The sum of its members' scores, or of the best `team_best`.")]
    wins: Annotated[int, with_description("Of the members who count. It breaks a tie.")]
    members: Annotated[list[TeamMember], with_description("Best first.")]


@cached(WeakKeyDictionary(), key=lambda standings, _id: standings, condition=threading.Condition())
def show_team_standings(standings: Standings, tournament_id: str) -> list[TeamStanding]:
    return encoded_list(map(show_team, lines_beside(standings, tournament_id)))


def show_team(line: TeamLine) -> TeamStanding:
    return {
        "id": str(line.id),
        "rank": line.rank,
        "name": line.name,
        "score": round(line.score),
        "exact_score": float(line.score),
        "wins": line.wins,
        "members": list(map(_show_member, line.members)),
    }


def _show_member(member: Member) -> TeamMember:
    score = None if member.score is None else float(member.score)
    return {"user": str(member.user_id), "name": member.name, "score": score, "counts": member.counts}
