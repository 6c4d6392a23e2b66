"""What a seat can do in classic."""

from typing import Annotated, Literal

from msgspec import Meta, field

from engine.cards import Cards
from engine.game import Action

_RankName = Annotated[str, Meta(pattern=r"^[2-9TJQKA]$", max_length=1)]


class Swap(Action, frozen=True, tag="swap"):
    """Gives cards to a neighbour before the bidding (换三张)."""

    cards: Annotated[Cards, Meta(description="The three to give away.")]


class Bid(Action, frozen=True, tag="bid"):
    """Bids to be the landlord (叫分)."""

    value: Annotated[int, Meta(ge=1, le=3), Meta(description="One of the view's `open_bids`.")]


class Call(Action, frozen=True, tag="call"):
    """叫地主."""


class Rob(Action, frozen=True, tag="rob"):
    """抢地主."""


class Double(Action, frozen=True, tag="double"):
    """Answers whether to double, or as the landlord to double back."""

    value: Annotated[bool, Meta(description="True to double.")]


class Raise(Action, frozen=True, tag="raise"):
    """Answers in secret how far to raise (加倍)."""

    value: Annotated[Literal[1, 2, 4], Meta(description="The factor; 1 for no raise.")]


class Show(Action, frozen=True, tag="show"):
    """The landlord's answer to playing with an open hand (明牌)."""

    value: Annotated[bool, Meta(description="True to show the cards.")]


class Play(Action, frozen=True, tag="play", omit_defaults=True):
    """Plays cards."""

    cards: Annotated[Cards, Meta(description="From the seat's hand, in any order.")]
    as_: Annotated[
        tuple[_RankName, ...] | None,
        Meta(description="What the wild cards stand for, in any order. By default, themselves."),
    ] = field(default=None, name="as")


class Pass(Action, frozen=True, tag="pass"):
    """不叫 or 不抢 in the bidding, 不出 in the play."""


ClassicAction = Swap | Bid | Call | Rob | Double | Raise | Show | Play | Pass
