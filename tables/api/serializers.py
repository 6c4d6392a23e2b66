"""What requests may hold. Rules and actions are only checked to be JSON here: the engine judges them."""

from typing import Final

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.site.bodies import Body
from accounts.site.fields import MAX_TYPED_LENGTH
from accounts.site.shapes import reference
from engine.game import LEVELS
from tables.fairness.serializers import OpeningRequest
from tables.models.hand import MAX_REQUEST_ID
from tables.models.table import DEFAULT_CLOCK, DEFAULT_HANDS, MAX_CLOCK, MAX_HANDS
from tables.services.bots import DEFAULT_LEVEL

_DEFAULT_WAIT: Final = 25
MAX_WAIT: Final = 50  # nginx and WeChat both give up on a request after 60 s


@extend_schema_field(reference("Rules"))
class RulesField(serializers.DictField):
    pass


@extend_schema_field(reference("Options"))
class OptionsField(serializers.DictField):
    pass


@extend_schema_field(reference("Action"))
class ActionField(serializers.JSONField):
    pass


class _Terms(Body):
    """`rules` and `options` override the preset's."""

    rules = RulesField()
    options = OptionsField(default=dict)
    preset = serializers.CharField(default=None, allow_null=True)
    hands = serializers.IntegerField(min_value=1, max_value=MAX_HANDS, default=DEFAULT_HANDS)
    clock = serializers.IntegerField(min_value=1, max_value=MAX_CLOCK, default=DEFAULT_CLOCK)
    bot_level = serializers.ChoiceField(LEVELS, default=DEFAULT_LEVEL)


class BotGameRequest(_Terms):
    opening = OpeningRequest(required=False, help_text="Puts your randomness into even the first deal.")


class TableRequest(_Terms):
    visibility = serializers.ChoiceField(["unlisted", "public"], default="unlisted")
    club = serializers.CharField(source="club_id", default=None, allow_null=True)
    bots = serializers.IntegerField(min_value=0, default=0)


class RoomCodeRequest(Body):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class PollQuery(Body):
    after = serializers.IntegerField(required=False, help_text="Wait for a version above this one.")
    wait = serializers.FloatField(
        min_value=0,
        default=_DEFAULT_WAIT,
        help_text=f"Seconds; more than {MAX_WAIT} counts as that.",
    )


class ActionRequest(Body):
    """`id` is any text that is new for this player and table. Send the same one again to retry."""

    id = serializers.CharField(source="request_id", max_length=MAX_REQUEST_ID, trim_whitespace=False)
    turn_id = serializers.CharField(max_length=64)
    action = ActionField(default=None, allow_null=True)  # judged last, after `id` and `turn_id`


class CheckRequest(Body):
    action = ActionField()


class ReadyRequest(Body):
    ready = serializers.BooleanField(default=True)


class AutoPlayRequest(Body):
    on = serializers.BooleanField(default=True)


class BotsRequest(Body):
    seat = serializers.IntegerField(source="number", default=None, allow_null=True)
    level = serializers.ChoiceField(LEVELS, default=DEFAULT_LEVEL)


class VacateRequest(Body):
    seat = serializers.IntegerField(source="number")
