"""What a seat can do in classic."""

from typing import Annotated

from msgspec import Meta

from engine.cards import Cards
from engine.game import Action


class Swap(Action, frozen=True, tag="swap"):
    cards: Cards


class Bid(Action, frozen=True, tag="bid"):
    value: Annotated[int, Meta(ge=1, le=3)]


class Double(Action, frozen=True, tag="double"):
    value: bool


class Play(Action, frozen=True, tag="play"):
    cards: Cards


class Pass(Action, frozen=True, tag="pass"):
    """不叫 in the bidding, 不出 in the play."""


ClassicAction = Swap | Bid | Double | Play | Pass
