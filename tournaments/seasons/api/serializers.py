from datetime import date
from typing import Annotated, TypedDict

from rest_framework import serializers

from accounts.common.api import NoNextPage, RequestBody, UserJSON, with_description
from tables.api.serializers import OptionsField, RulesField


class HouseRulesRequest(RequestBody):
    """A rule or option that is left out takes the preset's value, or else the game's default."""

    preset = serializers.CharField(default=None, allow_null=True, help_text="The `name` of one in `games/`.")
    rules = RulesField(default=dict, help_text="Changes to the preset's rules.")
    options = OptionsField(default=dict, help_text="Changes to its table options.")


class SeasonLine(TypedDict):
    rank: Annotated[int, with_description("Equal points share one.")]
    user: Annotated[UserJSON, with_description("The member.")]
    points: Annotated[int, with_description("The sum of their scores.")]
    hands: Annotated[int, with_description("How many they played.")]
    wins: Annotated[int, with_description("How many they won.")]


class Season(TypedDict):
    """Always one page, because the ranking could change between two requests."""

    results: Annotated[list[SeasonLine], with_description("Best first.")]
    next: NoNextPage
    since: Annotated[date | None, with_description("The season's first day; null if every hand counts.")]
