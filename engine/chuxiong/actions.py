"""What a seat can do, as a record spells it."""

from typing import Final, Literal

from engine.cards import Cards
from engine.chuxiong.units import Trump
from engine.game import Action

SPRING: Final = "spring"
BidValue = int | Literal["spring"]


class Pass(Action, frozen=True, tag="pass"):
    """Leaves the auction for good."""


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
    """With the bid made and no trick lost: play on for spring (打春天), or stop."""

    value: bool


ChuxiongAction = Pass | Bid | NameTrump | TakeKitty | Bury | Play | PlayOn
