from typing import Any, Final

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from accounts.common.api import RequestBody
from engine.catalog import GAMES
from tables.ratings.models import Role

_LAST_PAGE: Final = 10_000


class HistoryQuery(RequestBody):
    game = serializers.ChoiceField(list(GAMES), required=False, help_text="Every game by default.")


class ChartQuery(RequestBody):
    game = serializers.ChoiceField(list(GAMES), default=next(iter(GAMES)))


class LeaderboardQuery(ChartQuery):
    page = serializers.IntegerField(min_value=1, max_value=_LAST_PAGE, default=1)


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


class PlayerCardSerializer(serializers.Serializer[Any]):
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


class LeaderboardSerializer(serializers.Serializer[Any]):
    results = LeaderboardPlaceSerializer(many=True)
    next = serializers.CharField(allow_null=True)
