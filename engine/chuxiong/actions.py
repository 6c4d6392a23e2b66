"""What a seat can do in Chuxiong. Each tag is the action's `type` in a record."""

from typing import Final, Literal

from engine.cards import Cards
from engine.chuxiong.units import Trump
from engine.game import Action

SPRING: Final = "spring"
BidValue = int | Literal["spring"]


class Pass(Action, frozen=True, tag="pass"):
    """A seat that passes cannot bid again in this auction."""


class Bid(Action, frozen=True, tag="bid"):
    value: BidValue


class NameTrump(Action, frozen=True, tag="trump"):
    value: Trump


class TakeKitty(Action, frozen=True, tag="kitty"):
    value: bool


class Bury(Action, frozen=True, tag="bury"):
    cards: Cards


class Play(Action, frozen=True, tag="play"):
    cards: Cards


class PlayOn(Action, frozen=True, tag="spring"):
    """The landlord's choice after making the bid without losing a trick: play on for spring (打春天), or stop."""

    value: bool


ChuxiongAction = Pass | Bid | NameTrump | TakeKitty | Bury | Play | PlayOn
