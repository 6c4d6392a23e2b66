"""What requests may hold. The services judge the values, and give the defaults."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.models import User
from accounts.site.bodies import Body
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
        user = User.objects.filter(pk=typed, is_active=True).first() if is_id else None
        if user is None:
            raise serializers.ValidationError(_("There is no such player."))
        return user


class TournamentRequest(Body):
    club = serializers.CharField(default=None, allow_null=True)
    name = serializers.CharField()
    rules = serializers.DictField()
    starts_at = AnyTimeField()
    options = serializers.DictField(required=False)
    format = serializers.CharField(required=False)
    rounds = serializers.IntegerField(required=False)
    hands_per_round = serializers.IntegerField(required=False)
    clock = serializers.IntegerField(required=False)
    break_seconds = serializers.IntegerField(required=False)
    time_zone = serializers.CharField(required=False)
    weekly = serializers.BooleanField(required=False)
    min_players = serializers.IntegerField(required=False, allow_null=True)
    max_players = serializers.IntegerField(required=False, allow_null=True)
    spares = serializers.CharField(required=False)
    opponents = serializers.CharField(required=False)


class ListQuery(Body):
    club = serializers.CharField(required=False)
    status = serializers.ChoiceField(Tournament.Status.values, required=False)


class Ruling(Body):
    reason = serializers.CharField()


class PlayerRuling(Ruling):
    user = PlayerField()


class CancelRequest(Ruling):
    end_series = serializers.BooleanField(default=False)


class AddTimeRequest(Ruling):
    seconds = serializers.IntegerField()
    table = serializers.CharField(source="table_id", default=None, allow_null=True)


class SubstituteRequest(Ruling):
    table = serializers.CharField(source="table_id")
    seat = serializers.IntegerField()
    user = PlayerField(allow_null=True)


class VoidRequest(Ruling):
    table = serializers.CharField(source="table_id")
    hand_number = serializers.IntegerField()


class CorrectionRequest(PlayerRuling):
    amount = serializers.IntegerField()
