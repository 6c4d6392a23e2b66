"""A tournament's teams, and the people whom its organiser keeps apart. Change them only under the tournament's lock."""

from typing import Final

from django.conf import settings
from django.db import models

from tournaments.models import Tournament

MAX_NAME: Final = 32
MAX_TEAMS: Final = 5000
MAX_MEMBERS: Final = 5000
MAX_APART_GROUPS: Final = 500
MAX_APART_PEOPLE: Final = 20  # in one group


class Team(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="teams", db_index=False)
    name = models.CharField(max_length=MAX_NAME)
    # The same for all ways of typing the name.
    key = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "key"], name="one_team_per_name")]

    def __str__(self) -> str:
        return self.name


class TeamMember(models.Model):
    """The row stays when the player withdraws, because their score still counts."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="team_members", db_index=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_team_per_person")]

    def __str__(self) -> str:
        return f"user {self.user_id} in team {self.team_id}"


class KeptApart(models.Model):
    """One person of a group, such as a family, that should not share a table. Only organisers see it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="kept_apart", db_index=False)
    group = models.PositiveIntegerField()  # numbered within the tournament
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "people kept apart"
        constraints = [models.UniqueConstraint(fields=["tournament", "group", "user"], name="once_in_a_group")]

    def __str__(self) -> str:
        return f"user {self.user_id} in group {self.group}"
