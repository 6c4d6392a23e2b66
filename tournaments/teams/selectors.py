"""Reading teams: their standings, who must be kept apart, and whom an organiser can choose from."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import cached
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.clubs.rosters.words import name_key
from accounts.clubs.selectors import tell_apart
from accounts.common.errors import Missing
from accounts.common.pacing import paced
from accounts.models import User
from tournaments.formats.apart import Apart
from tournaments.formats.scoring import Score
from tournaments.formats.teams import rank_teams
from tournaments.models import Entry, Tournament
from tournaments.selectors.standings import Standings, standings_of
from tournaments.teams.models import KeptApart, Team, TeamMember


class Member(NamedTuple):
    user_id: int
    name: str
    score: Score | None  # None until they have played
    counts: bool


@dataclass(frozen=True)
class TeamLine:
    """One team's row in the standings. Requests share a cached copy, so never modify it."""

    id: int
    rank: int
    name: str
    score: Score
    wins: int
    members: list[Member]  # best first

    @property
    def played(self) -> bool:
        return any(member.counts for member in self.members)


class Candidate(NamedTuple):
    user_id: int
    name: str
    team: str
    has_entered: bool


def team_lines(tournament: Tournament) -> list[TeamLine]:
    """Returns the team standings, best first, or nothing if there are no teams."""
    return lines_beside(standings_of(tournament), tournament.id)


@cached(WeakKeyDictionary(), key=lambda standings, _id: standings, condition=threading.Condition())
def lines_beside(standings: Standings, tournament_id: str) -> list[TeamLine]:
    """They are cached as long as the players' standings are, because a change to the teams also changes the stamp."""
    teams = dict(Team.objects.filter(tournament=tournament_id).values_list("pk", "name"))
    if not teams:
        return []
    tournament = Tournament.objects.select_related("club").get(id=tournament_id)
    rows = list(tournament.team_members.order_by("pk").values_list("team", "user"))
    ranked = {line.entry.user_id: line for line in standings.lines}
    names = {user_id: line.name for user_id, line in ranked.items()}
    unranked = User.objects.filter(pk__in=[user_id for _team, user_id in rows if user_id not in ranked])
    names |= tell_apart(paced(unranked.only("display_name").iterator()), tournament.club, for_staff=False)
    scores = {user_id: line.standing.qualifying_score for user_id, line in ranked.items() if line.standing.played}
    members = _grouped(rows)
    by_team = {team_id: members[team_id] for team_id in teams}
    ranking = rank_teams(by_team, (line.standing for line in standings.lines), tournament.team_best)
    lines = []
    for rank, team in enumerate(paced(ranking), 1):
        counted = {standing.player for standing in team.counted}
        people = [Member(each, names[each], scores.get(each), each in counted) for each in members[team.team]]
        people.sort(key=lambda member: (not member.counts, member.score is None, -(member.score or 0)))
        lines.append(TeamLine(team.team, rank, teams[team.team], team.score, team.wins, people))
    return lines


def team_names(lines: list[TeamLine]) -> dict[int, str]:
    """Returns the name of each member's team, by user id."""
    return {member.user_id: line.name for line in lines for member in line.members}


def explanation(tournament: Tournament) -> str:
    if tournament.team_best:
        sentences = [_("A team scores the sum of its best %(count)d.") % {"count": tournament.team_best}]
    else:
        sentences = [_("A team scores the sum of its members.")]
    if tournament.final:
        sentences.append(_("The final does not count for the teams."))
    sentences.append(_("A tie goes to the team with more wins, and then to the one with the best-placed player."))
    return " ".join(sentences)


def apart_of(tournament: Tournament) -> Apart:
    """Returns who should not share a table, by the ids of their entries."""
    entered = {"tournament": tournament, "user__tournament_entries__tournament": tournament}
    teams = TeamMember.objects.filter(**entered).order_by("pk").values_list("team", "user__tournament_entries")
    marked = KeptApart.objects.filter(**entered).order_by("pk").values_list("group", "user__tournament_entries")
    return Apart(_grouped(teams).values(), _grouped(marked).values())


def kept_apart(tournament: Tournament) -> dict[int, list[User]]:
    """Returns the marked people, by the number of their group."""
    groups = defaultdict(list)
    for row in tournament.kept_apart.select_related("user").order_by("group", "user"):
        groups[row.group].append(row.user)
    return dict(groups)


def find_team(tournament: Tournament, team_id: int) -> Team:
    team = tournament.teams.filter(pk=team_id).first()
    if team is None:
        raise _no_such_team()
    return team


def line_of(tournament: Tournament, team_id: int) -> TeamLine:
    line = next((line for line in team_lines(tournament) if line.id == team_id), None)
    if line is None:
        raise _no_such_team()
    return line


def candidates(tournament: Tournament) -> list[Candidate]:
    """Returns whom an organiser can put in a team: those who have entered, and then the club's other members."""
    entered = set(tournament.entries.values_list("user", flat=True))
    people = Q(pk__in=tournament.entries.values("user"))
    if tournament.club:
        people |= Q(pk__in=tournament.club.memberships.values("user"), is_active=True)
    names = tell_apart(User.objects.filter(people).only("display_name").order_by("pk"), tournament.club, for_staff=True)
    teams = dict(tournament.team_members.values_list("user", "team__name"))
    found = [Candidate(user_id, name, teams.get(user_id, ""), user_id in entered) for user_id, name in names.items()]
    return sorted(found, key=lambda candidate: not candidate.has_entered)


def roster_teams(tournament: Tournament, *, only_entered: bool = False) -> dict[str, list[int]]:
    """Returns the teams that the club's rosters name, with the members who are in no team of the tournament yet."""
    if tournament.club is None:
        return {}
    members = tournament.club.memberships.filter(user__is_active=True).exclude(team="")
    members = members.exclude(user__in=tournament.team_members.values("user"))
    if only_entered:
        members = members.filter(user__in=tournament.entries.exclude(status=Entry.Status.WITHDRAWN).values("user"))
    spellings: dict[str, str] = {}
    teams = defaultdict(list)
    for name, user_id in members.order_by("pk").values_list("team", "user"):
        teams[spellings.setdefault(name_key(name), name)].append(user_id)
    return dict(teams)


def _no_such_team() -> Missing:
    return Missing("no_such_team", _("There is no such team."))


def _grouped(rows: Iterable[tuple[int, int]]) -> defaultdict[int, list[int]]:
    groups = defaultdict(list)
    for group, member in rows:
        groups[group].append(member)
    return groups
