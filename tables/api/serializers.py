"""The requests (serializers) and answers (typed dicts) of the table routes.

Rules and actions are only checked to be JSON here, because the engine validates them.
"""

from typing import Annotated, Any, Final, NotRequired, TypeAlias, TypedDict

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.common.api import RequestBody, Time, one_of, schema_ref, with_description, with_schema
from accounts.common.errors import MAX_TYPED_LENGTH
from engine.cards import Cards
from engine.game import LEVELS, Reveal
from engine.proof import Hex, Proof
from tables.models import Closure, Table
from tables.models.hand import MAX_REQUEST_ID
from tables.models.ruling import RulingKind
from tables.models.table import DEFAULT_BOT_LEVEL, DEFAULT_CLOCK, DEFAULT_HANDS, MAX_CLOCK, MAX_HANDS
from tables.snapshot import NamedOccupant, Occupant

_MAX_TURN_ID: Final = 64
_DEFAULT_WAIT: Final = 25
MAX_WAIT: Final = 50  # nginx and WeChat both give up on a request after 60 s

Rules: TypeAlias = Annotated[Any, with_schema("Rules")]
Options: TypeAlias = Annotated[Any, with_schema("Options")]
TableStatus: TypeAlias = Annotated[str, one_of(Table.Status.values)]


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

    rules = RulesField()
    options = OptionsField(default=dict)
    preset = serializers.CharField(default=None, allow_null=True)
    hands = serializers.IntegerField(min_value=1, max_value=MAX_HANDS, default=DEFAULT_HANDS)
    clock = serializers.IntegerField(min_value=1, max_value=MAX_CLOCK, default=DEFAULT_CLOCK)
    bot_level = serializers.ChoiceField(LEVELS, default=DEFAULT_BOT_LEVEL)


class BotGameRequest(_Terms):
    opening = OpeningRequest(required=False, help_text="Puts your randomness into even the first deal.")


class TableRequest(_Terms):
    visibility = serializers.ChoiceField(["unlisted", "public"], default="unlisted")
    club = serializers.CharField(source="club_id", default=None, allow_null=True)
    bots = serializers.IntegerField(min_value=0, default=0)


class RoomCodeRequest(RequestBody):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class PollQuery(RequestBody):
    after = serializers.IntegerField(required=False, help_text="Wait for a version above this one.")
    wait = serializers.FloatField(
        min_value=0,
        default=_DEFAULT_WAIT,
        help_text=f"Seconds; more than {MAX_WAIT} counts as that.",
    )


class ActionRequest(RequestBody):
    """`id` is any text that is new for this player and table. Send the same one again to retry."""

    id = serializers.CharField(source="request_id", max_length=MAX_REQUEST_ID, trim_whitespace=False)
    turn_id = serializers.CharField(max_length=_MAX_TURN_ID)
    action = ActionField(default=None, allow_null=True)  # validated last, after `id` and `turn_id`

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
    action = ActionField()


class ReadyRequest(RequestBody):
    ready = serializers.BooleanField(default=True)


class NextHandRequest(RequestBody):
    deal_number = serializers.IntegerField(
        default=None, allow_null=True, help_text="Of the hand that has ended, so that a late request does nothing."
    )


class AutoPlayRequest(RequestBody):
    on = serializers.BooleanField(default=True)


class BotsRequest(RequestBody):
    seat = serializers.IntegerField(source="number", default=None, allow_null=True)
    level = serializers.ChoiceField(LEVELS, default=DEFAULT_BOT_LEVEL)


class VacateRequest(RequestBody):
    seat = serializers.IntegerField(source="number")


class TakenSeat(NamedOccupant):
    ready: bool
    auto_play: bool
    left: bool


class WordedRemark(TypedDict):
    code: str
    facts: dict[str, int | str | Cards]
    text: str


class HandOutcome(TypedDict):
    headline: WordedRemark
    items: Annotated[list[WordedRemark], with_description("How the scores came about, in reading order.")]
    scores: list[int]
    roles: list[Annotated[str, one_of(["landlord", "farmer"])] | None]
    counts: Annotated[bool, with_description("False for a redeal.")]


class TableEvent(TypedDict):
    name: str
    url: str
    round: Annotated[int | None, with_description("From 1.")]
    rounds: Annotated[int | None, with_description("Null if their number is not known.")]


class TableRuling(TypedDict):
    id: Annotated[int, with_description("A later ruling at the same table has a higher one.")]
    kind: Annotated[str, one_of([kind.value for kind in RulingKind])]
    text: str
    reason: Annotated[str, with_description("As the organiser typed it; it may be empty.")]


class NextDeal(TypedDict):
    deal_number: int
    commitment: Hex
    takes_randomness: Annotated[bool, with_description("False for a duplicate deal.")]
    randomness: Annotated[Hex | None, with_description("What the caller has added.")]


class Fairness(TypedDict):
    commitment: Annotated[Hex | None, with_description("The hash of the present deal's seed.")]
    next: Annotated[NextDeal | None, with_description("Null where no deal can follow.")]


class Snapshot(TypedDict):
    """All that the caller may know of a table. Lists run by seat."""

    id: str
    code: Annotated[str | None, with_description("The room code; null at an event's table, and once it has finished.")]
    status: TableStatus
    paused: Annotated[bool, with_description("An organiser has stopped play, or maintenance has.")]
    maintenance: Annotated[bool, with_description("The next deal waits for the end of the site's maintenance.")]
    abandoned: Annotated[bool, with_description("It closed early.")]
    closure: Annotated[Annotated[str, one_of(Closure.values)] | None, with_description("Why it closed early.")]
    rulings: Annotated[
        list[TableRuling], with_description("The latest few, oldest first. A room's spectators get none.")
    ]
    withheld: Annotated[
        bool, with_description("The caller watches a duplicate deal that is not released: no view, no totals.")
    ]
    seat: Annotated[int | None, with_description("The caller's; null for a spectator.")]
    time_outs: Annotated[int, with_description("How often in a row the caller's time has run out.")]
    host: Annotated[int | None, with_description("The host's seat.")]
    version: Annotated[int, with_description("Only rises: ignore a snapshot with a lower one.")]
    turn_id: Annotated[
        str, with_description("Send it with an action. It stays the same while several seats answer at once.")
    ]
    deadline: Annotated[Time | None, with_description("Null between hands, in a pause, and where there is no clock.")]
    server_time: Time
    clock: Annotated[int, with_description("Seconds for a turn; 0 in the daily, which has no clock.")]
    rules: Rules
    options: Options
    visibility: Annotated[str, one_of(Table.Visibility.values)]
    event: Annotated[TableEvent | None, with_description("The tournament or the daily that runs the table.")]
    hands: int
    hand_number: Annotated[int, with_description("From 1; 0 before the first deal.")]
    deal_number: Annotated[int, with_description("Likewise, but it counts redeals.")]
    seats: list[TakenSeat | None]
    kept_for: Annotated[
        list[str | None], with_description("The name of the player for whom a rematch keeps each empty seat.")
    ]
    removed_until: Annotated[Time | None, with_description("The host removed the caller, who may sit down again then.")]
    totals: Annotated[list[int], with_description("They include a hand once it is settled, a moment after it ends.")]
    view: Annotated[dict[str, Any], with_schema("View")] | None
    outcome: Annotated[HandOutcome | None, with_description("Once the hand is over.")]
    reveal: Annotated[Reveal | None, with_description("Once the hand is released.")]
    next_deal_at: Time | None
    next_hand_ready: Annotated[list[int], with_description("The seats that have asked for the next hand at once.")]
    rematch: Annotated[
        str | None, with_description("The id of the follow-up table; null for an outsider to a private room.")
    ]
    rematch_waiting: Annotated[bool, with_description("Someone else is ready at that table, and it has not started.")]
    rated: bool
    practice: Annotated[
        bool,
        with_description("One person against bots. They may ask for `expert-hint/`."),
    ]
    bot_levels: Annotated[list[str], with_description("The levels of bot that can play these rules.")]
    fairness: Fairness
    replay: Annotated[str | None, with_description("The page of the latest released hand.")]


class Record(TypedDict):
    """A released hand, as `dizhu replay` reads it."""

    format: int
    rules: Rules
    deal: Annotated[Any, with_schema("Deal")]
    actions: list[Annotated[Any, with_schema("RecordedAction")]]
    scores: list[int]
    counts: Annotated[bool, with_description("False for a redeal.")]
    voided: bool
    number: int
    players: list[Occupant]
    dealt_at: Time
    ended_at: Time
    proof: NotRequired[Proof]


class Hints(TypedDict):
    actions: Annotated[list[Annotated[Any, with_schema("Action")]], with_description("Best first; none out of turn.")]


class PlayReading(TypedDict):
    action: Annotated[Any, with_schema("Action")]
    move: dict[str, Any]


class Verdict(TypedDict):
    legal: bool
    code: Annotated[str | None, with_description("The error that the action would get.")]
    message: str | None
    confirm: Annotated[list[WordedRemark], with_description("To show before sending it, as for a throw.")]
    readings: Annotated[
        list[PlayReading], with_description("The useful legal ways to play these cards, strongest first.")
    ]


class ListedTable(TypedDict):
    id: str
    title: str
    status: TableStatus
    rules: Rules
    options: Options
    hands: int
    clock: int
    seats: list[NamedOccupant | None]


class TableList(TypedDict):
    """Always one page."""

    results: list[ListedTable]
    next: None
