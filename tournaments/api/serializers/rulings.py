"""An organiser's rulings, the log that they write, and the overview of the tables."""

from typing import Annotated, Any, TypedDict

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.common.api import RequestBody, Time, UserJSON, one_of, with_description
from accounts.models import User
from tournaments import models
from tournaments.api.serializers.plans import MaybeNaiveDateTimeField
from tournaments.api.serializers.players import show_user
from tournaments.selectors import log
from tournaments.selectors.overview import TableProgress


class PlayerField(serializers.CharField):
    """Takes a user's id, and returns the user."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        typed = super().run_validation(data)
        if typed is None:
            return None
        is_id = typed.isascii() and typed.isdigit() and len(typed) < 19
        user = User.objects.filter(pk=typed, erased_at=None).first() if is_id else None
        if user is None:
            raise serializers.ValidationError(_("There is no such player."))
        return user


class RulingRequest(RequestBody):
    reason = serializers.CharField()


class RoundRequest(RequestBody):
    reason = serializers.CharField(default="", allow_blank=True, help_text="Optional. Players read it in the log.")


class StartRequest(RequestBody):
    reason = serializers.CharField(default="", allow_blank=True, help_text="Required unless rounds start by hand.")


class EndEarlyRequest(RoundRequest):
    play_final = serializers.BooleanField(default=False, help_text="Go on to the planned final, instead of ending.")


class MoveRoundRequest(RoundRequest):
    round = serializers.IntegerField(source="number", help_text="One that has not begun.")
    starts_at = MaybeNaiveDateTimeField(help_text="A time with no offset is in the tournament's time zone.")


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


class TournamentNotice(TypedDict):
    kind: Annotated[str, one_of(models.Notice.Kind.values)]
    text: str
    reason: str
    made_at: Time
    by: UserJSON | None
    player: UserJSON | None
    substitute: UserJSON | None
    table: str | None
    hand_number: int | None
    amount: Annotated[int | None, with_description("Seconds, points, players or a round's number, by `kind`.")]


class Overview(TypedDict):
    """Always one page."""

    results: list[TableProgress]
    next: None


def show_notices(tournament: models.Tournament, rows: list[models.Notice]) -> list[TournamentNotice]:
    return [_show_notice(row, line.text) for row, line in zip(rows, log.lines(tournament, rows), strict=True)]


def _show_notice(row: models.Notice, text: str) -> TournamentNotice:
    return {
        "kind": row.kind,
        "text": text,
        "reason": row.reason,
        "made_at": row.made_at,
        "by": show_user(row.by) if row.by else None,
        "player": show_user(row.player) if row.player else None,
        "substitute": show_user(row.substitute) if row.substitute else None,
        "table": row.table.public_id if row.table else None,
        "hand_number": row.hand_number,
        "amount": row.amount,
    }
