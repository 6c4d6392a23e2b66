from typing import Annotated, Any, Final, Literal, TypedDict

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from accounts.common.api import RequestBody, with_description, with_schema
from accounts.friends.api.serializers import RelationSerializer
from engine.catalog import GAMES
from tables.live.table import LiveTable
from tables.ratings.models import Role
from tables.ratings.selectors import SeatRating, ratings_at
from tables.ratings.titles import TITLES
from tables.selectors import can_be_rated

_LAST_PAGE: Final = 10_000


class HistoryQuery(RequestBody):
    game = serializers.ChoiceField(list(GAMES), required=False, help_text="Every game by default.")


class ChartQuery(RequestBody):
    game = serializers.ChoiceField(list(GAMES), default=next(iter(GAMES)), help_text="Each game has its own ratings.")


class LeaderboardQuery(ChartQuery):
    page = serializers.IntegerField(
        min_value=1, max_value=_LAST_PAGE, default=1, help_text="From 1, of 100 places each."
    )


class TitleSerializer(serializers.Serializer[Any]):
    """A title (段位), which is held with enough rated hands and a high enough rating."""

    code = serializers.ChoiceField([title.code for title in TITLES], help_text="The same in every language.")
    name = serializers.CharField(help_text="In the reader’s language.")
    level = serializers.IntegerField(help_text="From 0, the lowest.")
    hands = serializers.IntegerField(help_text="The rated hands that it needs.")
    rating = serializers.IntegerField(allow_null=True, help_text="The rating that it needs; null if any will do.")


class TitlesSerializer(serializers.Serializer[Any]):
    results = TitleSerializer(many=True, help_text="Lowest first.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class SeatRatingSerializer(serializers.Serializer[Any]):
    user = serializers.CharField(help_text="The player’s id.")
    rating = serializers.IntegerField(help_text="In the table’s game.")
    provisional = serializers.BooleanField(help_text="Whether it rests on few hands.")
    title = serializers.ChoiceField([title.code for title in TITLES], help_text="See `titles/`.")
    change = serializers.IntegerField(
        allow_null=True, help_text="From deal `deal_number`. Null until that is rated, a few seconds after it ends."
    )


class TableRatingsSerializer(serializers.Serializer[Any]):
    deal_number = serializers.IntegerField(help_text="The table’s latest deal; 0 before the first.")
    players = SeatRatingSerializer(many=True, help_text="Those who have a rating in this game.")
    has_unrated_player = serializers.BooleanField(
        help_text="A guest or somebody’s program has a seat, perhaps as a substitute. Then no hand is rated."
    )


class HandRatedMessage(TypedDict):
    """With `?page`: a hand of yours at this table has been rated."""

    type: Literal["hand_rated"]
    table: Annotated[str, with_description("The table’s id.")]
    deal_number: Annotated[int, with_description("The hand’s.")]
    players: Annotated[list[Annotated[Any, with_schema("SeatRating")]], with_description("Their new ratings.")]


class WinRateSerializer(serializers.Serializer[Any]):
    hands = serializers.IntegerField(help_text="How many were played.")
    wins = serializers.IntegerField(help_text="How many were won.")
    win_rate = serializers.FloatField(allow_null=True, help_text="From 0 to 1; null with no hands.")


class GameSummarySerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(GAMES), help_text="The game.")
    rating = serializers.IntegerField(allow_null=True, help_text="Null before the first rated hand.")
    deviation = serializers.IntegerField(allow_null=True, help_text="How uncertain the rating is, in rating points.")
    provisional = serializers.BooleanField(help_text="Whether the rating rests on few hands.")
    rated_hands = serializers.IntegerField(help_text="How many hands it rests on.")
    title = TitleSerializer(help_text="The title that the player holds.")
    next_title = TitleSerializer(allow_null=True, help_text="The one above it; null at the top.")
    score = serializers.IntegerField(help_text="The sum of the player’s scores.")
    overall = WinRateSerializer(help_text="In every role.")
    landlord = WinRateSerializer(help_text="As the landlord.")
    farmer = WinRateSerializer(help_text="As a farmer.")
    statistics = serializers.DictField(child=serializers.IntegerField(), help_text="Such as `bombs` and `springs`.")


class PlayerProfileSerializer(serializers.Serializer[Any]):
    user = PersonSerializer(help_text="The player.")
    games = GameSummarySerializer(many=True, help_text="Their figures in each game.")


class CardLineSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="The same in every language.")
    label = serializers.CharField(help_text="What is counted.")  # type: ignore[assignment]
    value = serializers.CharField(help_text="As it is shown.")


class PlayerCardSerializer(RelationSerializer):
    user = PersonSerializer(help_text="The player.")
    url = serializers.CharField(help_text="The page of the player's profile.")
    lines = CardLineSerializer(many=True, help_text="Text to show as it is. For numbers, ask for `ratings/`.")


class HistoryLineSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField([*GAMES, ""], help_text="Empty if the hand’s stored rules are damaged.")
    variant = serializers.CharField(allow_blank=True, help_text="As in `match/queues/`.")
    ended_at = serializers.DateTimeField(help_text="When the hand ended.")
    role = serializers.ChoiceField(Role.values, allow_null=True, help_text="Null with no landlord.")
    score = serializers.IntegerField(help_text="The player’s, in this hand.")
    voided = serializers.BooleanField(help_text="Its scores were cancelled.")
    rated = serializers.BooleanField(help_text="Whether it counts for the rating.")
    rating = serializers.IntegerField(allow_null=True, help_text="After this hand.")
    rating_change = serializers.IntegerField(allow_null=True, help_text="Null if it is not rated.")
    table = serializers.CharField(allow_null=True, help_text="Null if the caller may not enter it.")
    deal_number = serializers.IntegerField(help_text="Names the hand at that table.")


class RatingPointSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField(help_text="When the hand ended.")
    rating = serializers.IntegerField(help_text="After it.")
    change = serializers.IntegerField(help_text="What it added.")


class RatingChartSerializer(serializers.Serializer[Any]):
    results = RatingPointSerializer(many=True, help_text="The latest rated hands, oldest first.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class LeaderboardPlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="From 1.")
    user = PersonSerializer(help_text="The player.")
    rating = serializers.IntegerField(help_text="In this game.")
    provisional = serializers.BooleanField(help_text="Whether it rests on few hands.")
    rated_hands = serializers.IntegerField(help_text="How many hands it rests on.")
    title = TitleSerializer(help_text="The title that the player holds.")


class LeaderboardSerializer(serializers.Serializer[Any]):
    results = LeaderboardPlaceSerializer(many=True, help_text="Best first.")
    next = serializers.CharField(allow_null=True, help_text="The URL of the next page.")


def show_ratings_at(live: LiveTable) -> dict[str, Any]:
    """Builds a `TableRatingsSerializer`'s data by hand, which is faster: it is in every table's page."""
    shown = show_table_ratings(live.hand.deal_number if live.hand else 0, ratings_at(live))
    return shown | {"has_unrated_player": not all(can_be_rated(seat.user) for seat in live.people)}


def show_table_ratings(deal_number: int, ratings: list[SeatRating]) -> dict[str, Any]:
    players = [
        {
            "user": str(each.user_id),
            "rating": each.rating,
            "provisional": each.provisional,
            "title": each.title.code,
            "change": each.change,
        }
        for each in ratings
    ]
    return {"deal_number": deal_number, "players": players}
