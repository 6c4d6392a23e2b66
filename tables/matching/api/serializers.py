from typing import Any

from rest_framework import serializers

from accounts.common.api import RequestBody
from engine.catalog import GAMES
from tables.matching.services.tickets import Status


class MatchRequest(RequestBody):
    game = serializers.ChoiceField(list(GAMES), help_text="The game to play.")
    variant = serializers.CharField(
        default=None,
        allow_null=True,
        max_length=32,
        help_text="A `variant` from `match/queues/`; the first by default.",
    )


class MatchSearchSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values, help_text="`idle` outside any queue.")
    game = serializers.ChoiceField(
        list(GAMES), source="mode.game", allow_null=True, help_text="The queue’s game; null while `idle`."
    )
    variant = serializers.CharField(
        source="mode.variant", allow_null=True, help_text="The queue’s variant; null while `idle`."
    )
    waited = serializers.IntegerField(help_text="In seconds.")
    waiting = serializers.IntegerField(help_text="People in this queue, the caller included.")
    bots_offered = serializers.BooleanField(help_text="Whether you may call `match/bots/`.")
    table = serializers.CharField(source="table.id", allow_null=True, help_text="The id of your table, once `matched`.")
    rated = serializers.BooleanField(source="table.rated", allow_null=True, help_text="Whether that table is rated.")
    practice = serializers.CharField(
        source="practice_id", allow_null=True, help_text="While you wait: the table that `match/practice/` opened."
    )


class MatchQueueSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(GAMES), source="mode.game", help_text="What to send as `game`.")
    variant = serializers.CharField(source="mode.variant", help_text="What to send as `variant`.")
    title = serializers.CharField(source="mode.title", help_text="The name to show.")
    seats = serializers.IntegerField(source="mode.seats", help_text="How many play at a table.")
    waiting = serializers.IntegerField(help_text="People in this queue now.")


class MatchQueuesSerializer(serializers.Serializer[Any]):
    results = MatchQueueSerializer(many=True, help_text="Every queue.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")
