from typing import Any, Final

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from accounts.common.api import RequestBody
from accounts.friends.api.serializers import RelationSerializer
from engine.catalog import GAMES
from tables.ratings.models import Role
from tables.ratings.selectors import SeatRating
from tables.ratings.titles import TITLES

_LAST_PAGE: Final = 10_000


class HistoryQuery(RequestBody):
    game = serializers.ChoiceField(list(GAMES), required=False, help_text="Every game by default.")


class ChartQuery(RequestBody):
    game = serializers.ChoiceField(list(GAMES), default=next(iter(GAMES)))


class LeaderboardQuery(ChartQuery):
    page = serializers.IntegerField(min_value=1, max_value=_LAST_PAGE, default=1)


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


class WinRateSerializer(serializers.Serializer[Any]):
    hands = serializers.IntegerField()
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)


class GameSummarySerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    rating = serializers.IntegerField(allow_null=True, help_text="Null before the first rated hand.")
    deviation = serializers.IntegerField(allow_null=True)
    provisional = serializers.BooleanField()
    rated_hands = serializers.IntegerField()
    title = TitleSerializer(help_text="The title that the player holds.")
    next_title = TitleSerializer(allow_null=True, help_text="The one above it; null at the top.")
    score = serializers.IntegerField()
    overall = WinRateSerializer()
    landlord = WinRateSerializer()
    farmer = WinRateSerializer()
    statistics = serializers.DictField(child=serializers.IntegerField(), help_text="Such as `bombs` and `springs`.")


class PlayerProfileSerializer(serializers.Serializer[Any]):
    user = PersonSerializer()
    games = GameSummarySerializer(many=True)


class CardLineSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    value = serializers.CharField()


class PlayerCardSerializer(RelationSerializer):
    user = PersonSerializer()
    url = serializers.CharField(help_text="The page of the player's profile.")
    lines = CardLineSerializer(many=True, help_text="Text to show as it is. For numbers, ask for `ratings/`.")


class HistoryLineSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(allow_blank=True)
    variant = serializers.CharField(allow_blank=True)
    ended_at = serializers.DateTimeField()
    role = serializers.CharField(allow_null=True, help_text=f"One of {Role.values}, or null with no landlord.")
    score = serializers.IntegerField()
    voided = serializers.BooleanField()
    rated = serializers.BooleanField()
    rating = serializers.IntegerField(allow_null=True, help_text="After this hand.")
    rating_change = serializers.IntegerField(allow_null=True)
    table = serializers.CharField(allow_null=True, help_text="Null if the caller may not enter it.")
    deal_number = serializers.IntegerField()


class RatingPointSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    rating = serializers.IntegerField()
    change = serializers.IntegerField()


class RatingChartSerializer(serializers.Serializer[Any]):
    results = RatingPointSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class LeaderboardPlaceSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    user = PersonSerializer()
    rating = serializers.IntegerField()
    provisional = serializers.BooleanField()
    rated_hands = serializers.IntegerField()
    title = TitleSerializer(help_text="The title that the player holds.")


class LeaderboardSerializer(serializers.Serializer[Any]):
    results = LeaderboardPlaceSerializer(many=True)
    next = serializers.CharField(allow_null=True)


def show_table_ratings(deal_number: int, ratings: list[SeatRating]) -> dict[str, Any]:
    """Builds a `TableRatingsSerializer`'s data by hand, which is faster: it is in every table's page."""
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
