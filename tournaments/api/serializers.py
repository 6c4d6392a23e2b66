"""What requests may hold. The services judge the values, and give the defaults."""

from datetime import datetime
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import User
from accounts.site.bodies import Body
from tables.api.serializers import OptionsField, RulesField
from tournaments.models import Tournament


class AnyTimeField(serializers.DateTimeField):
    """Leaves a naive time naive: it is in the tournament's zone, not the site's."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return value


class PlayerField(serializers.CharField):
    """A user's id."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        typed = super().run_validation(data)
        if typed is None:
            return None
        is_id = typed.isascii() and typed.isdigit() and len(typed) < 19
        user = User.objects.filter(pk=typed, erased_at=None).first() if is_id else None
        if user is None:
            raise serializers.ValidationError(_("There is no such player."))
        return user


def _choice(choices: type[TextChoices]) -> serializers.CharField:
    """Only the schema is told the choices: the service words a wrong one better."""

    @extend_schema_field({"type": "string", "enum": choices.values})
    class Choice(serializers.CharField):
        pass

    return Choice(required=False)


class TournamentRequest(Body):
    """`rules` and `options` override the club's house rules. A `starts_at` with no offset is in `time_zone`."""

    club = serializers.CharField(default=None, allow_null=True)
    name = serializers.CharField()
    rules = RulesField()
    starts_at = AnyTimeField()
    options = OptionsField(required=False)
    format = _choice(Tournament.FormatName)
    rounds = serializers.IntegerField(required=False)
    hands_per_round = serializers.IntegerField(required=False)
    clock = serializers.IntegerField(required=False)
    break_seconds = serializers.IntegerField(required=False)
    time_zone = serializers.CharField(required=False)
    weekly = serializers.BooleanField(required=False)
    min_players = serializers.IntegerField(required=False, allow_null=True)
    max_players = serializers.IntegerField(required=False, allow_null=True)
    spares = _choice(Tournament.Spares)
    opponents = _choice(Tournament.Opponents)


class TournamentChangesRequest(TournamentRequest):
    """What is left out stays as it is. The following weeks of a series change too, unless `this_week_only`."""

    club = None  # type: ignore[assignment]
    name = serializers.CharField(required=False)
    rules = RulesField(required=False)
    starts_at = AnyTimeField(required=False)
    this_week_only = serializers.BooleanField(default=False)


class ListQuery(Body):
    club = serializers.CharField(required=False)
    status = serializers.ChoiceField(Tournament.Status.values, required=False)
    entered = serializers.BooleanField(default=False, help_text="Only those that the caller has entered.")


class RulingRequest(Body):
    reason = serializers.CharField()


class PlayerRulingRequest(RulingRequest):
    user = PlayerField()


class CancelRequest(RulingRequest):
    end_series = serializers.BooleanField(default=False)


class AddTimeRequest(RulingRequest):
    seconds = serializers.IntegerField()
    table = serializers.CharField(source="table_id", default=None, allow_null=True)


class SubstituteRequest(RulingRequest):
    table = serializers.CharField(source="table_id")
    seat = serializers.IntegerField()
    user = PlayerField(allow_null=True)


class VoidRequest(RulingRequest):
    table = serializers.CharField(source="table_id")
    hand_number = serializers.IntegerField()


class CorrectionRequest(PlayerRulingRequest):
    amount = serializers.IntegerField()
