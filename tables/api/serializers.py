"""What requests may hold. Rules and actions are only checked to be JSON here: the engine judges them."""

from rest_framework import serializers

from accounts.site.bodies import Body
from tables.models.hand import MAX_REQUEST_ID
from tables.models.table import DEFAULT_CLOCK, DEFAULT_HANDS, MAX_CLOCK, MAX_HANDS


class TableRequest(Body):
    rules = serializers.DictField()
    options = serializers.DictField(default=dict)
    preset = serializers.CharField(default=None, allow_null=True)
    hands = serializers.IntegerField(min_value=1, max_value=MAX_HANDS, default=DEFAULT_HANDS)
    clock = serializers.IntegerField(min_value=1, max_value=MAX_CLOCK, default=DEFAULT_CLOCK)
    visibility = serializers.ChoiceField(["unlisted", "public"], default="unlisted")
    club = serializers.CharField(source="club_id", default=None, allow_null=True)
    bots = serializers.IntegerField(min_value=0, default=0)


class ActionRequest(Body):
    id = serializers.CharField(source="request_id", max_length=MAX_REQUEST_ID, trim_whitespace=False)
    turn_id = serializers.CharField(max_length=64)
    action = serializers.JSONField(default=None, allow_null=True)  # judged last, after `id` and `turn_id`


class CheckRequest(Body):
    action = serializers.JSONField()


class ReadyRequest(Body):
    ready = serializers.BooleanField(default=True)


class AutoPlayRequest(Body):
    on = serializers.BooleanField(default=True)


class BotsRequest(Body):
    seat = serializers.IntegerField(source="number", default=None, allow_null=True)


class VacateRequest(Body):
    seat = serializers.IntegerField(source="number")
