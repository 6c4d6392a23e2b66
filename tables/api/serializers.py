"""The requests of the table routes.

Rules and actions are only checked to be JSON here, because the engine validates them.
"""

from typing import Any, Final

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.common.api import RequestBody, schema_ref
from accounts.common.errors import MAX_TYPED_LENGTH
from engine.game import LEVELS
from tables.models.hand import MAX_REQUEST_ID
from tables.models.table import DEFAULT_BOT_LEVEL, DEFAULT_CLOCK, DEFAULT_HANDS, MAX_CLOCK, MAX_HANDS

_MAX_TURN_ID: Final = 64
_DEFAULT_WAIT: Final = 25
MAX_WAIT: Final = 50  # nginx and WeChat both give up on a request after 60 s


def hex_field(help_text: str, **options: Any) -> serializers.RegexField:
    wrong = dict.fromkeys(("invalid", "min_length", "max_length"), _("Give 64 hexadecimal digits, in lower case."))
    return serializers.RegexField(
        r"^[0-9a-f]{64}$", min_length=64, max_length=64, error_messages=wrong, help_text=help_text, **options
    )


class OpeningRequest(RequestBody):
    ticket = hex_field("From an opening offer.")
    randomness = hex_field("32 random bytes, drawn after the offer came.")


class RandomnessRequest(RequestBody):
    commitment = hex_field("The snapshot's `fairness.next.commitment`.")
    randomness = hex_field("32 random bytes, drawn afresh for each commitment.")


@extend_schema_field(schema_ref("Rules"))
class RulesField(serializers.DictField):
    pass


@extend_schema_field(schema_ref("Options"))
class OptionsField(serializers.DictField):
    pass


@extend_schema_field(schema_ref("Action"))
class ActionField(serializers.JSONField):
    pass


class _Terms(RequestBody):
    """`rules` and `options` override the preset's."""

    rules = RulesField(help_text="At least the `game`.")
    options = OptionsField(default=dict, help_text="Table options, such as the card counter.")
    preset = serializers.CharField(
        default=None, allow_null=True, help_text="The `name` of one in `games/`. By default, the first."
    )
    hands = serializers.IntegerField(
        min_value=1, max_value=MAX_HANDS, default=DEFAULT_HANDS, help_text="How many to play."
    )
    clock = serializers.IntegerField(
        min_value=1, max_value=MAX_CLOCK, default=DEFAULT_CLOCK, help_text="Seconds for a turn."
    )
    bot_level = serializers.ChoiceField(LEVELS, default=DEFAULT_BOT_LEVEL, help_text="Of the table's bots.")


class BotGameRequest(_Terms):
    opening = OpeningRequest(required=False, help_text="Puts your randomness into even the first deal.")


class TableRequest(_Terms):
    visibility = serializers.ChoiceField(
        ["unlisted", "public"], default="unlisted", help_text="The lobby lists a `public` table."
    )
    club = serializers.CharField(
        source="club_id", default=None, allow_null=True, help_text="The id of a club, if the table is for its members."
    )
    bots = serializers.IntegerField(min_value=0, default=0, help_text="How many seats to fill with bots.")


class RoomCodeRequest(RequestBody):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="The room code, as the player typed it.")


class PollQuery(RequestBody):
    after = serializers.IntegerField(required=False, help_text="Wait for a version above this one.")
    wait = serializers.FloatField(
        min_value=0,
        default=_DEFAULT_WAIT,
        help_text=f"Seconds; more than {MAX_WAIT} counts as that.",
    )


class ActionRequest(RequestBody):
    """`id` is any text that is new for this player and table. Send the same one again to retry."""

    id = serializers.CharField(
        source="request_id", max_length=MAX_REQUEST_ID, trim_whitespace=False, help_text="Any new text."
    )
    turn_id = serializers.CharField(max_length=_MAX_TURN_ID, help_text="The snapshot's.")
    action = ActionField(
        default=None, allow_null=True, help_text="Such as one from `hints/`."
    )  # validated last, after `id` and `turn_id`

    @classmethod
    def parse(cls, data: object) -> dict[str, Any]:
        """Every move comes through here, so a request that is plainly valid skips the validators."""
        match data:
            case {"id": str(request_id), "turn_id": str(turn_id), "action": dict(action)} if (
                request_id.isprintable()
                and 0 < len(request_id) <= MAX_REQUEST_ID
                and turn_id.isdecimal()
                and len(turn_id) <= _MAX_TURN_ID
            ):
                return {"request_id": request_id, "turn_id": turn_id, "action": action}
        return super().parse(data)


class CheckRequest(RequestBody):
    action = ActionField(help_text="The action to judge.")


class ReadyRequest(RequestBody):
    ready = serializers.BooleanField(default=True, help_text="False takes it back.")


class NextHandRequest(RequestBody):
    deal_number = serializers.IntegerField(
        default=None, allow_null=True, help_text="Of the hand that has ended, so that a late request does nothing."
    )


class AutoPlayRequest(RequestBody):
    on = serializers.BooleanField(default=True, help_text="Whether a bot is to play for you.")


class BotsRequest(RequestBody):
    seat = serializers.IntegerField(
        source="number", default=None, allow_null=True, help_text="By default, every empty one."
    )
    level = serializers.ChoiceField(LEVELS, default=DEFAULT_BOT_LEVEL, help_text="How well they play.")


class VacateRequest(RequestBody):
    seat = serializers.IntegerField(source="number", help_text="Its number, from 0.")
