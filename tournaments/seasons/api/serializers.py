from datetime import date
from typing import Annotated, TypedDict

from rest_framework import serializers

from accounts.common.api import RequestBody, UserJSON, with_description
from tables.api.serializers import OptionsField, RulesField


class HouseRulesRequest(RequestBody):
    """A rule or option that is left out takes the preset's value, or else the game's default."""

    preset = serializers.CharField(default=None, allow_null=True)
    rules = RulesField(default=dict)
    options = OptionsField(default=dict)


class SeasonLine(TypedDict):
    rank: Annotated[int, with_description("Equal points share one.")]
    user: UserJSON
    points: int
    hands: int
    wins: int


class Season(TypedDict):
    """Always one page, because the ranking could change between two requests."""

    results: list[SeasonLine]
    next: None
    since: date | None
