"""The daily's requests and answers."""

import datetime
from typing import Annotated, TypeAlias, TypedDict

from rest_framework import serializers

from accounts.common.api import RequestBody, Time, UserJSON, one_of, with_description
from engine.catalog import GAMES
from tournaments.daily.selectors.comparison import Who
from tournaments.daily.selectors.standings import MAX_PAGE, PAGE_SIZE

_Game: TypeAlias = Annotated[str, one_of(GAMES)]
_Date: TypeAlias = Annotated[datetime.date, with_description("In the site's time zone.")]
_Par: TypeAlias = Annotated[
    int | None, with_description("What the expert scored in your seat. Null for the first moments of a day.")
]
_Score: TypeAlias = Annotated[int | None, with_description("The caller's. Null until they have played every deal.")]


class DailyRequest(RequestBody):
    game = serializers.ChoiceField(list(GAMES), default=next(iter(GAMES)), help_text="Each game has its own daily.")


class PastDailyRequest(DailyRequest):
    date = serializers.DateField(help_text="A day that is over.")


class DailyQuery(DailyRequest):
    date = serializers.DateField(required=False, help_text="By default, today.")
    friends = serializers.BooleanField(default=False, help_text="Rank only the caller and their friends.")
    club = serializers.CharField(required=False, help_text="Rank only this club's members. The caller must be one.")
    page = serializers.IntegerField(min_value=1, max_value=MAX_PAGE, default=1, help_text=f"Of {PAGE_SIZE} places.")


class DailyDeal(TypedDict):
    number: Annotated[int, with_description("From 1.")]
    score: Annotated[int | None, with_description("The caller's; null if they have not played it.")]
    par: Annotated[int | None, with_description("Null until the caller has played every deal, or the day is closed.")]


class DailyPlace(TypedDict):
    rank: Annotated[int, with_description("Equal scores share one.")]
    user: Annotated[UserJSON, with_description("The player.")]
    score: Annotated[int, with_description("The sum of the deals.")]


class Daily(TypedDict):
    """One day of one game, as the caller may know it."""

    game: Annotated[_Game, with_description("Each game has its own daily.")]
    date: _Date
    ends_at: Annotated[Time, with_description("Midnight. Someone who is playing then has up to 30 minutes more.")]
    closed: Annotated[bool, with_description("The standings are final, and the hands are released.")]
    table: Annotated[str | None, with_description("The id of the caller's table, once they have begun.")]
    score: _Score
    par: _Par
    deals: Annotated[list[DailyDeal], with_description("In the order of play.")]
    streak: Annotated[int, with_description("The caller's finished days in a row, up to today or yesterday.")]
    rank: Annotated[int | None, with_description("The caller's, in these standings; null if they are not ranked.")]
    players: Annotated[int, with_description("How many these standings rank, on all their pages.")]
    standings: Annotated[list[DailyPlace], with_description("One page, best first. Guests and bots are left out.")]
    next: Annotated[str | None, with_description("The URL of the next page of the standings.")]


class PastDaily(TypedDict):
    date: _Date
    closed: Annotated[bool, with_description("It can be practised and compared.")]
    score: _Score
    par: _Par


class DailyDifference(TypedDict):
    step: Annotated[int, with_description("How many actions came before it.")]
    played: Annotated[str, with_description("This line's action, in words.")]
    instead_of: Annotated[str, with_description("The first line's action, in words.")]


class DailyLine(TypedDict):
    who: Annotated[str, one_of([who.value for who in Who]), with_description("Whose hand it is.")]
    score: Annotated[int, with_description("In this deal.")]
    replay: Annotated[str, with_description("The page of the hand's replay, at the difference.")]
    difference: Annotated[
        DailyDifference | None, with_description("Where it first parts from the deal's first line, if it does.")
    ]


class ComparedDeal(TypedDict):
    number: Annotated[int, with_description("From 1.")]
    lines: Annotated[list[DailyLine], with_description("The caller's hand, par's and the best player's, if any.")]


class DailyComparison(TypedDict):
    best: Annotated[UserJSON | None, with_description("The first in the day's standings.")]
    deals: Annotated[list[ComparedDeal], with_description("In the order of play.")]
