"""The requests and answers of the tournament routes. The services judge the values, and give the defaults."""

from datetime import datetime
from typing import Annotated, Any, TypeAlias, TypedDict

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from msgspec import Meta
from rest_framework import serializers

from accounts.common.api import Body, ShownUser, Time, meaning, one_of
from accounts.models import User
from tables.api.serializers import ListedTable, Options, OptionsField, Rules, RulesField
from tournaments import models
from tournaments.selectors.overview import TableProgress

_EntryStatus: TypeAlias = Annotated[str, one_of(models.Entry.Status.values)]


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
    format = _choice(models.Tournament.FormatName)
    rounds = serializers.IntegerField(required=False)
    hands_per_round = serializers.IntegerField(required=False)
    clock = serializers.IntegerField(required=False)
    break_seconds = serializers.IntegerField(required=False)
    time_zone = serializers.CharField(required=False)
    weekly = serializers.BooleanField(required=False)
    min_players = serializers.IntegerField(required=False, allow_null=True)
    max_players = serializers.IntegerField(required=False, allow_null=True)
    spares = _choice(models.Tournament.Spares)
    opponents = _choice(models.Tournament.Opponents)


class TournamentChangesRequest(TournamentRequest):
    """What is left out stays as it is. The following weeks of a series change too, unless `this_week_only`."""

    club = None  # type: ignore[assignment]
    name = serializers.CharField(required=False)
    rules = RulesField(required=False)
    starts_at = AnyTimeField(required=False)
    this_week_only = serializers.BooleanField(default=False)


class ListQuery(Body):
    club = serializers.CharField(required=False)
    status = serializers.ChoiceField(models.Tournament.Status.values, required=False)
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


class TournamentSummary(TypedDict):
    id: str
    club: Annotated[str | None, meaning("Null for one of the site's.")]
    name: str
    format: Annotated[str, one_of(models.Tournament.FormatName.values)]
    status: Annotated[str, one_of(models.Tournament.Status.values)]
    paused: bool
    waiting_for_players: Annotated[bool, meaning("It has paused itself, and goes on when most of them are back.")]
    rules: Rules
    options: Options
    rounds: int
    hands_per_round: int
    clock: int
    break_seconds: int
    min_players: int
    max_players: int | None
    spares: Annotated[str, one_of(models.Tournament.Spares.values)]
    opponents: Annotated[str, one_of(models.Tournament.Opponents.values)]
    starts_at: Annotated[str, Meta(description="In `time_zone`.", extra_json_schema={"format": "date-time"})]
    time_zone: str
    weekly: bool
    previous: Annotated[str | None, meaning("The id of the week before's.")]
    check_in_opens_at: Time
    round: Annotated[int, meaning("The latest; 0 before the start.")]
    next_round_at: Annotated[Time | None, meaning("Only during a break.")]
    finished_at: Time | None


class TournamentEntry(TypedDict):
    user: ShownUser
    status: _EntryStatus
    registered_at: Time
    checked_in_at: Time | None
    withdrawn_by_organiser: Annotated[bool, meaning("Only an organiser can check them in again.")]


class Standing(TypedDict):
    rank: int
    user: ShownUser
    status: _EntryStatus
    played: Annotated[bool, meaning("Those who did not play rank after those who did.")]
    score: Annotated[int, meaning("`exact_score`, rounded.")]
    exact_score: Annotated[float, meaning("What the ranking uses. A voided duplicate hand can make it a fraction.")]
    byes: int
    bye_score: Annotated[int, meaning("What the byes add to the score.")]
    correction: int
    points: int
    wins: int
    opponents: Annotated[int, meaning("The scores of their table-mates.")]
    lot: int
    by_lot: Annotated[bool, meaning("Only the lot separates them from a neighbour.")]
    cut_after: Annotated[int | None, meaning("The round after which they were cut.")]
    cut_by: Annotated[str | None, meaning("The code of the tie-break that decided their cut, if one did.")]


class ScoredHand(TypedDict):
    round: int
    table: int
    hand: int
    points: Annotated[int, meaning("As the hand's record has them.")]
    score: Annotated[int, meaning("`exact_score`, rounded.")]
    exact_score: Annotated[float, meaning("What it adds to the player's score.")]
    voided: bool


class StandingWithHands(Standing):
    hands: list[ScoredHand]


class Standings(TypedDict):
    """Always one page: a ranking read in pieces would change between them."""

    results: list[StandingWithHands]
    next: None
    final: bool


class RoundSummary(TypedDict):
    round: int
    stake: int
    started_at: Time
    finished_at: Time | None
    tables: Annotated[list[str], meaning("Their ids.")]


class RoundSeating(TypedDict):
    round: int
    tables: Annotated[list[ListedTable], meaning("In the order of their numbers, from 1.")]
    byes: list[ShownUser]


class TieBreak(TypedDict):
    code: str
    text: str


class Tournament(TournamentSummary):
    server_time: Time
    cancel_reason: str | None
    following: Annotated[str | None, meaning("The id of the next week's, once it is on the calendar.")]
    is_organiser: bool
    entry: Annotated[TournamentEntry | None, meaning("The caller's.")]
    table: Annotated[str | None, meaning("The id of the table at which the caller should be playing.")]
    entry_counts: Annotated[dict[str, int], meaning("By status.")]
    pairings: list[RoundSummary]
    tie_breaks: list[TieBreak]
    final: bool
    standings: list[Standing]


class TournamentNotice(TypedDict):
    kind: Annotated[str, one_of(models.Notice.Kind.values)]
    text: str
    reason: str
    made_at: Time
    by: ShownUser | None
    player: ShownUser | None
    substitute: ShownUser | None
    table: str | None
    hand_number: int | None
    amount: Annotated[int | None, meaning("Seconds, points or players, by `kind`.")]


class Overview(TypedDict):
    """Always one page."""

    results: list[TableProgress]
    next: None
