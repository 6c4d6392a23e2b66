"""A weekly series. Each week is a tournament of its own, made as a copy of the one before."""

from copy import copy
from datetime import UTC, datetime, timedelta
from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from tournaments.models import Tournament
from tournaments.models.tournament import new_tournament_id
from tournaments.selectors import access
from tournaments.services import schedule
from tournaments.teams.models import KeptApart, Team, TeamMember

_WEEK: Final = timedelta(days=7)


def plan_next_week(tournament: Tournament) -> None:
    """Creates the next tournament of a weekly series, skipping past weeks. This one must still be scheduled."""
    if not tournament.weekly or Tournament.objects.filter(previous=tournament).exists():  # its start was undone
        return
    following = copy(tournament)
    following.id, following.previous_id, following.created_at = new_tournament_id(), tournament.id, timezone.now()
    while following.planned_date == tournament.planned_date or following.starts_at <= timezone.now():
        following.planned_date += _WEEK
        local = datetime.combine(following.planned_date, following.planned_time, following.zone)
        following.starts_at = local.astimezone(UTC)
    following.due_at, following.results_public = schedule.next_due_time(following), False
    following.save(force_insert=True)
    _copy_teams(tournament, following)


def require_latest_week(tournament: Tournament) -> None:
    if Tournament.objects.filter(previous=tournament).exists():
        raise Conflict("series_has_moved_on", _("To change or end the series, go to next week’s tournament."))


def _copy_teams(tournament: Tournament, following: Tournament) -> None:
    """Copies the teams and who is kept apart, without those who have left the club. It enters nobody."""
    teams = list(tournament.teams.order_by("pk"))
    copies = Team.objects.bulk_create(Team(tournament=following, name=team.name, key=team.key) for team in teams)
    copy_of = {team.pk: copied for team, copied in zip(teams, copies, strict=True)}
    people = access.candidates(tournament)
    TeamMember.objects.bulk_create(
        TeamMember(tournament=following, team=copy_of[team], user_id=user)
        for team, user in tournament.team_members.filter(user__in=people).order_by("pk").values_list("team", "user")
    )
    KeptApart.objects.bulk_create(
        KeptApart(tournament=following, group=group, user_id=user)
        for group, user in tournament.kept_apart.filter(user__in=people).order_by("pk").values_list("group", "user")
    )
