"""Teams, their standings, and the people who are kept apart."""

from typing import Annotated, Any, TypedDict

from rest_framework import serializers

from accounts.common.api import IdField, NoNextPage, RequestBody, UserJSON, with_description
from accounts.common.errors import MAX_TYPED_LENGTH
from tournaments.teams.models import MAX_APART_PEOPLE, MAX_MEMBERS, MAX_TEAMS


class _UserIds(serializers.ListField):
    child = IdField()

    def to_internal_value(self, data: Any) -> list[int]:
        return list(map(int, super().to_internal_value(data)))


class TeamRequest(RequestBody):
    name = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="Up to 32 characters.")
    users = _UserIds(max_length=MAX_MEMBERS, help_text="The members' ids. Whoever has not entered is registered.")
    move = serializers.BooleanField(default=False, help_text="Take people out of other teams, instead of refusing.")


class TeamChangesRequest(TeamRequest):
    """An omitted field does not change."""

    name = serializers.CharField(required=False, max_length=MAX_TYPED_LENGTH, help_text="Up to 32 characters.")
    users = _UserIds(required=False, max_length=MAX_MEMBERS, help_text="The ids of all its members from now on.")


class RosterTeamsRequest(RequestBody):
    names = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TYPED_LENGTH),
        default=None,
        allow_null=True,
        max_length=MAX_TEAMS,
        help_text="Which of the roster's teams to make. All, if left out.",
    )
    only_entered = serializers.BooleanField(default=False, help_text="Leave out whoever has not entered.")


class TeamScoringRequest(RequestBody):
    best = serializers.IntegerField(allow_null=True, help_text="How many of a team's scores count. Null for all.")


class KeepApartRequest(RequestBody):
    users = _UserIds(max_length=MAX_APART_PEOPLE, help_text="The ids of two or more people.")


class RosterTeam(TypedDict):
    name: Annotated[str, with_description("The team's name.")]
    users: Annotated[list[str], with_description("The ids of its people who have no team in the tournament yet.")]


class RosterTeams(TypedDict):
    """Always one page."""

    results: Annotated[list[RosterTeam], with_description("The teams that the club's roster names.")]
    next: NoNextPage


class KeptApartGroup(TypedDict):
    id: Annotated[str, with_description("The group's id.")]
    users: Annotated[list[UserJSON], with_description("They are not seated together, where that can be helped.")]


class KeptApartGroups(TypedDict):
    """Always one page."""

    results: Annotated[list[KeptApartGroup], with_description("The groups.")]
    next: NoNextPage
