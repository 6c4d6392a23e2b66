from typing import Annotated, Any, TypeAlias, TypedDict

from rest_framework import serializers

from accounts.common.api import RequestBody, with_description, with_schema
from engine.game import Reveal
from tables.api.answers import HandOutcome, Rules, WordedRemark
from tables.snapshot import NamedOccupant

GameAction: TypeAlias = Annotated[Any, with_schema("Action")]


class SeatQuery(RequestBody):
    seat = serializers.IntegerField(required=False, min_value=0, help_text="Whose views; by default a spectator's.")


class ReplayMove(TypedDict):
    seat: Annotated[int, with_description("Who acted.")]
    action: Annotated[GameAction, with_description("As in the record.")]
    text: Annotated[str, with_description("What follows the player's name.")]
    remarks: Annotated[list[WordedRemark], with_description("By a commentator who sees all the cards.")]


class ReplayFrame(TypedDict):
    move: Annotated[ReplayMove | None, with_description("The one just made; null in the first frame.")]
    view: Annotated[dict[str, Any], with_schema("View"), with_description("As it was in the seat's snapshot.")]
    reveal: Annotated[Reveal, with_description("Where every card is now.")]


class Replay(TypedDict):
    table: Annotated[str, with_description("The table's id.")]
    deal_number: Annotated[int, with_description("From 1, counting redeals.")]
    number: Annotated[int, with_description("The table's `hand_number`.")]
    url: Annotated[str, with_description("The path of its page.")]
    rules: Rules
    players: Annotated[list[NamedOccupant], with_description("By seat.")]
    seat: Annotated[int | None, with_description("Whose views these are; null for a spectator's.")]
    frames: Annotated[list[ReplayFrame], with_description("Frame 0 is the deal, and frame n follows the nth action.")]
    outcome: Annotated[HandOutcome, with_description("How the hand ended.")]
