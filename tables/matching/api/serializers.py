from typing import Any

from rest_framework import serializers

from accounts.common.api import RequestBody
from engine.catalog import GAMES
from tables.matching.services.tickets import Status


class MatchRequest(RequestBody):
    game = serializers.ChoiceField(list(GAMES))
    variant = serializers.CharField(
        default=None,
        allow_null=True,
        max_length=32,
        help_text="A `variant` from `match/queues/`; the first by default.",
    )


class MatchSearchSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values)
    game = serializers.CharField(source="mode.game", allow_null=True)
    variant = serializers.CharField(source="mode.variant", allow_null=True)
    waited = serializers.IntegerField(help_text="In seconds.")
    waiting = serializers.IntegerField(help_text="People in this queue, the caller included.")
    bots_offered = serializers.BooleanField()
    table = serializers.CharField(source="table.id", allow_null=True)
    rated = serializers.BooleanField(source="table.rated", allow_null=True)
    practice = serializers.CharField(
        source="practice_id", allow_null=True, help_text="While you wait: the table that `match/practice/` opened."
    )


class MatchQueueSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(source="mode.game")
    variant = serializers.CharField(source="mode.variant")
    title = serializers.CharField(source="mode.title")
    seats = serializers.IntegerField(source="mode.seats")
    waiting = serializers.IntegerField()


class MatchQueuesSerializer(serializers.Serializer[Any]):
    results = MatchQueueSerializer(many=True)
    next = serializers.CharField(allow_null=True)
