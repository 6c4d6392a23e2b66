from typing import Annotated, Any, TypeAlias, TypedDict

from rest_framework import serializers

from accounts.common.api import Body, described_as, meaning
from engine.game import Reveal
from tables.api.serializers import HandOutcome, Rules, WordedRemark
from tables.snapshot import NamedOccupant

GameAction: TypeAlias = Annotated[Any, described_as("Action")]


class SeatQuery(Body):
    seat = serializers.IntegerField(required=False, min_value=0, help_text="Whose views; by default a spectator's.")


class ReplayMove(TypedDict):
    seat: int
    action: GameAction
    text: Annotated[str, meaning("What follows the player's name.")]
    remarks: Annotated[list[WordedRemark], meaning("By a commentator who sees all the cards.")]


class ReplayFrame(TypedDict):
    move: Annotated[ReplayMove | None, meaning("The one just made; null in the first frame.")]
    view: Annotated[dict[str, Any], described_as("View"), meaning("As it was in the seat's snapshot.")]
    reveal: Annotated[Reveal, meaning("Where every card is now.")]


class Replay(TypedDict):
    table: str
    deal_number: int
    number: int
    url: Annotated[str, meaning("The path of its page.")]
    rules: Rules
    players: list[NamedOccupant]
    seat: Annotated[int | None, meaning("Whose views these are; null for a spectator's.")]
    frames: Annotated[list[ReplayFrame], meaning("Frame 0 is the deal, and frame n follows the nth action.")]
    outcome: HandOutcome
