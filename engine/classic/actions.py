"""What a seat can do in classic."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine.cards import Cards
from engine.game import Action

_RankName = Annotated[str, Meta(pattern=r"^[2-9TJQKA]$", max_length=1)]


class Swap(Action, frozen=True, tag="swap"):
    cards: Cards


class Bid(Action, frozen=True, tag="bid"):
    value: Annotated[int, Meta(ge=1, le=3)]


class Call(Action, frozen=True, tag="call"):
    """叫地主."""


class Rob(Action, frozen=True, tag="rob"):
    """抢地主."""


class Double(Action, frozen=True, tag="double"):
    value: bool


class Raise(Action, frozen=True, tag="raise"):
    value: Literal[1, 2, 4]


class Show(Action, frozen=True, tag="show"):
    value: bool


class Play(Action, frozen=True, tag="play", omit_defaults=True):
    cards: Cards
    as_: tuple[_RankName, ...] | None = field(default=None, name="as")  # what the wild cards stand for, in any order


class Pass(Action, frozen=True, tag="pass"):
    """不叫 or 不抢 in the bidding, 不出 in the play."""


ClassicAction = Swap | Bid | Call | Rob | Double | Raise | Show | Play | Pass
