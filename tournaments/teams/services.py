"""An organiser's changes to the teams, and to who is kept apart. Pairing follows them from the next round on.

Teams can still be corrected after the end. Every change to them is logged, and repeating one changes nothing.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs.rosters.words import name_key, tidy
from accounts.clubs.services.clubs import clean_text
from accounts.common.errors import Conflict, InvalidField
from accounts.common.pacing import paced
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from tournaments.models import Entry, Notice, Tournament
from tournaments.selectors import access
from tournaments.services import entries, planning
from tournaments.services.schedule import locked
from tournaments.teams import selectors
from tournaments.teams.models import (
    MAX_APART_GROUPS,
    MAX_APART_PEOPLE,
    MAX_MEMBERS,
    MAX_NAME,
    MAX_TEAMS,
    KeptApart,
    Team,
    TeamMember,
)


def add_team(tournament_id: str, by: User, *, name: str, users: Collection[int], move: bool = False) -> Team:
    """Makes a team, and enters those who have not entered. Only with `move` may it take people from other teams."""
    with _changing(tournament_id, by) as tournament:
        name = _clean_name(name, by)
        if team := tournament.teams.filter(key=name_key(name)).first():
            if _member_ids(team) != set(users):
                raise _name_taken()
            return team
        team = _create(tournament, name)
        _add_members(tournament, team, set(users), move=move)
        _log(tournament, by, added=[name])
    return team


def change_team(
    tournament_id: str,
    by: User,
    team_id: int,
    *,
    name: str | None = None,
    users: Collection[int] | None = None,
    move: bool = False,
) -> Team:
    """Renames a team, or replaces its members. Those who leave it stay in the tournament."""
    with _changing(tournament_id, by) as tournament:
        team = selectors.find_team(tournament, team_id)
        if name is not None and name != team.name:
            old_name, team.name = team.name, _clean_name(name, by)
            team.key = name_key(team.name)
            if tournament.teams.filter(key=team.key).exclude(pk=team.pk).exists():
                raise _name_taken()
            team.save()
            _log(tournament, by, renamed=[old_name, team.name])
        if users is not None and (before := _member_ids(team)) != set(users):
            leaving, joining = before.difference(users), set(users) - before
            team.members.filter(user__in=leaving).delete()
            _add_members(tournament, team, joining, move=move)
            _log(tournament, by, changed=team.name, joined=len(joining), left=len(leaving))
    return team


def add_to_team(tournament_id: str, by: User, team_id: int, user: User) -> None:
    with _changing(tournament_id, by) as tournament:
        team = selectors.find_team(tournament, team_id)
        _add_members(tournament, team, {user.pk}, move=False)
        _log(tournament, by, changed=team.name, joined=1, left=0)


def remove_team(tournament_id: str, by: User, team_id: int) -> None:
    """Its members stay in the tournament, with no team."""
    with _changing(tournament_id, by) as tournament:
        if team := tournament.teams.filter(pk=team_id).first():
            team.delete()
            _log(tournament, by, removed=team.name)


def add_from_roster(tournament_id: str, by: User, *, names: Collection[str] | None, only_entered: bool) -> list[Team]:
    """Makes the named teams of the club's rosters, or all of them. People who already have a team stay in it."""
    seen = access.find(tournament_id)
    access.require_organiser(seen.club, by)
    wanted = selectors.roster_teams(seen, only_entered=only_entered or not seen.takes_entries)
    if names is not None:
        keys = set(map(name_key, names))
        wanted = {name: user_ids for name, user_ids in wanted.items() if name_key(name) in keys}
    teams = []
    try:
        for name, user_ids in paced(wanted.items()):  # a transaction each, so that no move waits for a long roster
            with _changing(tournament_id, by) as tournament:
                team = tournament.teams.filter(key=name_key(name)).first() or _create(tournament, name[:MAX_NAME])
                _add_members(tournament, team, set(user_ids) - _member_ids(team), move=True)
                tournament.ruling_count += 1
            teams.append(team)
    finally:
        if teams:
            with locked(tournament_id) as tournament:
                _log(tournament, by, added=[team.name for team in teams[:20]], count=len(teams))
    return teams


def set_scoring(tournament_id: str, by: User, *, best: int | None) -> Tournament:
    """A team scores the sum of its `best` so many members, or with None, of all."""
    with _changing(tournament_id, by) as tournament:
        if best is not None:
            planning.check_range("best", best, 1, MAX_MEMBERS)
        if best != tournament.team_best:
            tournament.team_best = best
            _log(tournament, by, best=best)
    return tournament


def keep_apart(tournament_id: str, by: User, *, users: Collection[int]) -> int:
    """Marks people who should not share a table, and returns their group's number. The log does not mention it."""
    with _changing(tournament_id, by) as tournament:
        entries.require_not_over(tournament)
        if not 2 <= len(people := set(users)) <= MAX_APART_PEOPLE:
            message = _("Choose from 2 to %(most)d people.") % {"most": MAX_APART_PEOPLE}
            raise InvalidField("users", "out_of_range", message)
        _require_candidates(tournament, _not_entered(tournament, people))
        groups = {number: {user.pk for user in group} for number, group in selectors.kept_apart(tournament).items()}
        if same := [number for number, group in groups.items() if group == people]:
            return same[0]
        if len(groups) >= MAX_APART_GROUPS:
            message = _("At most %(most)d groups can be kept apart.") % {"most": MAX_APART_GROUPS}
            raise Conflict("too_many_teams", message)
        tournament.ruling_count += 1
        number = tournament.ruling_count  # never used again, so a repeated removal cannot hit a later group
        KeptApart.objects.bulk_create(KeptApart(tournament=tournament, group=number, user_id=each) for each in people)
    return number


def stop_keeping_apart(tournament_id: str, by: User, group: int) -> None:
    with _changing(tournament_id, by) as tournament:
        if tournament.kept_apart.filter(group=group).delete()[0]:
            tournament.ruling_count += 1


@contextmanager
def _changing(tournament_id: str, by: User) -> Iterator[Tournament]:
    """A change must add to `ruling_count`, so that a round that was being paired meanwhile is paired again."""
    with locked(tournament_id) as tournament:
        access.require_organiser(tournament.club, by)
        if tournament.status == Tournament.Status.CANCELLED:
            entries.require_not_over(tournament)
        yield tournament


def _log(tournament: Tournament, by: User, **details: object) -> None:
    tournament.ruling_count += 1
    tournament.notices.create(kind=Notice.Kind.TEAMS_CHANGED, by=by, details=details)


def _clean_name(typed: str, by: User) -> str:
    require_not_muted(by)
    if not name_key(name := clean_text("name", tidy(typed), MAX_NAME)):
        raise InvalidField("name", "invalid_team_name", _("Give the team a name."))
    return name


def _name_taken() -> InvalidField:
    return InvalidField("name", "team_name_taken", _("Another team has that name."))


def _create(tournament: Tournament, name: str) -> Team:
    if tournament.teams.count() >= MAX_TEAMS:
        raise Conflict("too_many_teams", _("A tournament has at most %(most)d teams.") % {"most": MAX_TEAMS})
    return tournament.teams.create(name=name, key=name_key(name))


def _member_ids(team: Team) -> set[int]:
    return set(team.members.values_list("user", flat=True))


def _add_members(tournament: Tournament, team: Team, user_ids: set[int], *, move: bool) -> None:
    elsewhere = tournament.team_members.filter(user__in=user_ids)
    if not move and (taken := elsewhere.select_related("user", "team").first()):
        message = _("%(name)s is already in the team “%(team)s”.")
        raise InvalidField(
            "users", "already_in_a_team", message % {"name": taken.user.display_name, "team": taken.team}
        )
    elsewhere.delete()
    if newcomers := _not_entered(tournament, user_ids):
        _enter(tournament, newcomers)
    TeamMember.objects.bulk_create(
        TeamMember(tournament=tournament, team=team, user_id=each) for each in sorted(user_ids)
    )


def _not_entered(tournament: Tournament, user_ids: set[int]) -> set[int]:
    return user_ids.difference(tournament.entries.filter(user__in=user_ids).values_list("user", flat=True))


def _require_candidates(tournament: Tournament, user_ids: set[int]) -> None:
    users = User.objects.filter(pk__in=user_ids)
    if tournament.club_id:
        users = users.filter(memberships__club=tournament.club_id)
    is_active = list(users.values_list("is_active", flat=True))
    if len(is_active) < len(user_ids):
        raise InvalidField("users", "player_not_a_member", _("That player is not a member of this club."))
    if not all(is_active):
        raise InvalidField("users", "player_barred", _("That player is suspended or banned."))


def _enter(tournament: Tournament, user_ids: set[int]) -> None:
    """Registers them in one statement. They join the waiting list, from which as many as fit get a place at once."""
    _require_candidates(tournament, user_ids)
    if not tournament.takes_entries:
        raise Conflict("entry_closed", _("It is too late to enter this tournament."))
    must_check_in = tournament.status == Tournament.Status.RUNNING and not tournament.is_cards
    status = Entry.Status.REGISTERED if must_check_in else Entry.Status.WAITING
    checked_in_at = timezone.now() if tournament.is_cards else None
    Entry.objects.bulk_create(
        Entry(tournament=tournament, user_id=each, status=status, checked_in_at=checked_in_at)
        for each in sorted(user_ids)
    )
    entries.promote(tournament)
