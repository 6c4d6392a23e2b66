"""What a seat can do in Chuxiong. Each tag is the action's `type` in a record."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from engine.cards import Cards
from engine.chuxiong.units import Trump
from engine.game import Action

SPRING: Final = "spring"
BidValue = int | Literal["spring"]


class Pass(Action, frozen=True, tag="pass"):
    """A seat that passes cannot bid again in this auction."""


class Bid(Action, frozen=True, tag="bid"):
    """Bids the points that the seat will take as the landlord."""

    value: Annotated[BidValue, Meta(description="One that the view's `ladder` allows.")]


class NameTrump(Action, frozen=True, tag="trump"):
    """The landlord names the trump suit."""

    value: Annotated[Trump, Meta(description="A suit's letter, or `none`.")]


class TakeKitty(Action, frozen=True, tag="kitty"):
    """Whether a landlord who bid spring takes the kitty."""

    value: Annotated[bool, Meta(description="True to take it.")]


class Bury(Action, frozen=True, tag="bury"):
    """The landlord puts cards away after taking the kitty."""

    cards: Annotated[Cards, Meta(description="As many as the kitty had.")]


class Play(Action, frozen=True, tag="play"):
    """Plays cards."""

    cards: Annotated[Cards, Meta(description="From the seat's hand, in any order.")]


class PlayOn(Action, frozen=True, tag="spring"):
    """The landlord's choice after making the bid without losing a trick: play on for spring (打春天), or stop."""

    value: Annotated[bool, Meta(description="True to play on.")]


ChuxiongAction = Pass | Bid | NameTrump | TakeKitty | Bury | Play | PlayOn
