from datetime import date
from typing import Annotated, TypedDict

from accounts.common.api import Body, ShownUser, meaning
from tables.api.serializers import OptionsField, RulesField


class HouseRulesRequest(Body):
    """A rule or option that is left out returns to the game's default."""

    rules = RulesField(default=dict)
    options = OptionsField(default=dict)


class SeasonLine(TypedDict):
    rank: Annotated[int, meaning("Equal points share one.")]
    user: ShownUser
    points: int
    hands: int
    wins: int


class Season(TypedDict):
    """Always one page, because the ranking could change between two requests."""

    results: list[SeasonLine]
    next: None
    since: date | None
