"""A hand in progress, with all its secrets."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.cards import Cards
from engine.chuxiong.actions import BidValue
from engine.chuxiong.rules import ChuxiongRules
from engine.chuxiong.tricks import Trick
from engine.chuxiong.units import Order, Trump, order_for
from engine.deal import Deal

Phase = Literal["bid", "trump", "kitty", "bury", "play", "spring", "over"]
DeclaredSpring = Literal["bid", "played_on"]


class Call(Struct, frozen=True):
    """A turn in the auction."""

    seat: Annotated[int, Meta(description="Whose it is.")]
    value: Annotated[int | Literal["spring", "pass"], Meta(description="The bid, or `pass`.")]


class State(Struct, frozen=True, kw_only=True):
    rules: ChuxiongRules
    deal: Deal
    hands: tuple[Cards, ...]  # always arranged by `order`
    phase: Phase = "bid"
    actor: int  # the seat to act, until the hand is over

    calls: tuple[Call, ...] = ()
    bid: BidValue | None = None
    bidder: int | None = None
    spring: DeclaredSpring | None = None

    trump: Trump | None = None
    kitty: Literal["taken", "left"] | None = None
    buried: Cards = ()

    tricks: tuple[Trick, ...] = ()  # finished
    trick: Trick | None = None
    points: int = 0

    @property
    def landlord(self) -> int | None:
        return None if self.phase == "bid" else self.bidder

    @property
    def order(self) -> Order:
        return order_for(self.trump)

    def hands_with(self, hand: Cards) -> tuple[Cards, ...]:
        """All the hands, with `hand` in place of the actor's."""
        return (*self.hands[: self.actor], hand, *self.hands[self.actor + 1 :])


def turn(state: State) -> tuple[int, ...]:
    return () if state.phase == "over" else (state.actor,)
