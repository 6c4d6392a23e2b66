from datetime import date
from typing import Annotated, TypedDict

from accounts.common.api import RequestBody, UserJSON, with_description
from tables.api.serializers import OptionsField, RulesField


class HouseRulesRequest(RequestBody):
    """A rule or option that is left out returns to the game's default."""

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
