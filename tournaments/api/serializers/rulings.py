"""An organiser's rulings, the log that they write, and the overview of the tables."""

from typing import Annotated, Any, TypedDict

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.common.api import NoNextPage, RequestBody, Time, UserJSON, one_of, with_description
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
    reason = serializers.CharField(help_text="Players read it in the log.")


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
    user = PlayerField(help_text="The player's id.")


class CancelRequest(RulingRequest):
    end_series = serializers.BooleanField(default=False, help_text="Cancel the later weeks too.")


class AddTimeRequest(RulingRequest):
    seconds = serializers.IntegerField(help_text="How many to add.")
    table = serializers.CharField(
        source="table_id", default=None, allow_null=True, help_text="One table's id. By default, every table."
    )


class SubstituteRequest(RulingRequest):
    table = serializers.CharField(source="table_id", help_text="The table's id.")
    seat = serializers.IntegerField(help_text="Its number, from 0.")
    user = PlayerField(allow_null=True, help_text="The substitute's id; null for a bot.")


class VoidRequest(RulingRequest):
    table = serializers.CharField(source="table_id", help_text="The table's id.")
    hand_number = serializers.IntegerField(help_text="At that table, from 1.")


class CorrectionRequest(PlayerRulingRequest):
    amount = serializers.IntegerField(help_text="What to add to the score. It may be negative.")


class TournamentNotice(TypedDict):
    kind: Annotated[str, one_of(models.Notice.Kind.values), with_description("What happened.")]
    text: Annotated[str, with_description("For a person, in their language.")]
    reason: Annotated[str, with_description("As the organiser typed it; it may be empty.")]
    made_at: Annotated[Time, with_description("When it happened.")]
    by: Annotated[UserJSON | None, with_description("The organiser; null if the site did it.")]
    player: Annotated[UserJSON | None, with_description("Whom it is about, if anybody.")]
    substitute: Annotated[UserJSON | None, with_description("Who took their seat, if a person did.")]
    table: Annotated[str | None, with_description("The id of the table that it is about, if any.")]
    hand_number: Annotated[int | None, with_description("The hand that it is about, if any.")]
    amount: Annotated[int | None, with_description("Seconds, points, players or a round's number, by `kind`.")]


class Overview(TypedDict):
    """Always one page."""

    results: Annotated[list[TableProgress], with_description("The latest round's tables.")]
    next: NoNextPage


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
