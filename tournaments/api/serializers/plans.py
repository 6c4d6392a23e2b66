"""The requests that plan a tournament, and change the plan."""

from datetime import datetime
from typing import Any

from django.db.models import TextChoices
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.common.api import RequestBody
from tables.api.serializers import OptionsField, RulesField
from tournaments import models
from tournaments.models.tournament import MAX_ROUNDS


class MaybeNaiveDateTimeField(serializers.DateTimeField):
    """Keeps a naive time naive, because it is in the tournament's time zone and not the site's."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


def _choice(choices: type[TextChoices], **options: Any) -> serializers.CharField:
    """Returns a text field whose choices appear only in the schema. The service reports a wrong one better."""

    @extend_schema_field({"type": "string", "enum": choices.values})
    class Choice(serializers.CharField):
        pass

    return Choice(required=False, **options)


class TournamentRequest(RequestBody):
    """`rules` and `options` override the preset or the house rules. A `starts_at` with no offset is in `time_zone`."""

    club = serializers.CharField(default=None, allow_null=True, help_text="The club's id; null for one of the site's.")
    name = serializers.CharField(help_text="The tournament's name.")
    rules = RulesField(help_text="At least the `game`.")
    starts_at = MaybeNaiveDateTimeField(help_text="When round 1 begins.")
    options = OptionsField(required=False, help_text="By default, the club's.")
    preset = serializers.CharField(
        required=False, allow_null=True, help_text="From `games/`, as a tournament plays it."
    )
    format = _choice(models.Tournament.FormatName, help_text="How players are paired and ranked.")
    rounds = serializers.IntegerField(required=False, help_text="Without those of the final.")
    hands_per_round = serializers.IntegerField(required=False, help_text="At each table.")
    clock = serializers.IntegerField(required=False, help_text="Seconds for a turn.")
    break_seconds = serializers.IntegerField(required=False, help_text="Between rounds.")
    time_zone = serializers.CharField(required=False, help_text="An IANA name, such as `Asia/Shanghai`.")
    weekly = serializers.BooleanField(required=False, help_text="Whether it is held again each week.")
    min_players = serializers.IntegerField(required=False, allow_null=True, help_text="The fewest with whom it starts.")
    max_players = serializers.IntegerField(required=False, allow_null=True, help_text="Null for no limit.")
    spares = _choice(models.Tournament.Spares, help_text="What becomes of those who do not fill a table.")
    opponents = _choice(models.Tournament.Opponents, help_text="`bots` only in a duplicate.")
    description = serializers.CharField(required=False, allow_blank=True, help_text="Plain text, on several lines.")
    place = serializers.CharField(required=False, allow_blank=True, help_text="Where the players meet.")
    venue = _choice(models.Tournament.Venue, help_text="`online`, the default, or real `cards`.")
    round_start = _choice(models.Tournament.RoundStart, help_text="With real cards, it is always `by_hand`.")
    round_dates = serializers.ListField(
        child=MaybeNaiveDateTimeField(allow_null=True),
        required=False,
        max_length=MAX_ROUNDS - 1,
        help_text="The start of each round from round 2, or null for one that follows the round before.",
    )
    time_limit = serializers.IntegerField(required=False, allow_null=True, help_text="Minutes for a round.")
    final_stage = _choice(
        models.Tournament.FinalName, allow_null=True, help_text="What follows a Swiss or a duplicate."
    )
    finalists = serializers.IntegerField(required=False, allow_null=True, help_text="For a knockout: whole tables.")
    final_rounds = serializers.IntegerField(required=False, allow_null=True, help_text="They come on top of `rounds`.")
    carry_scores = serializers.BooleanField(required=False, help_text="Whether finalists keep their score.")


class TournamentChangesRequest(TournamentRequest):
    """An omitted field does not change. Later weeks of a series change too, unless `this_week_only`."""

    club = None  # type: ignore[assignment]
    name = serializers.CharField(required=False, help_text="The tournament's name.")
    rules = RulesField(required=False, help_text="The `game`, and the rules that change.")
    starts_at = MaybeNaiveDateTimeField(required=False, help_text="When round 1 begins.")
    this_week_only = serializers.BooleanField(default=False, help_text="Leave the later weeks of a series as they are.")
