"""Everything about a hand in progress, secrets included."""

from typing import Final, Literal, TypeVar

from msgspec import Struct

from engine.cards import Cards
from engine.classic.dealing import ClassicDeal
from engine.classic.rules import SEATS, ClassicRules

Phase = Literal["swap", "bid", "double", "play", "over"]
PASSED: Final = 0
"""The bid of a seat that passed."""

_T = TypeVar("_T")


class Move(Struct, frozen=True):
    """One turn of the play. A pass has no cards and no shape."""

    seat: int
    cards: Cards = ()  # the body, then the kickers
    shape: str | None = None


class State(Struct, frozen=True, kw_only=True):
    rules: ClassicRules
    deal: ClassicDeal
    phase: Phase
    turn: tuple[int, ...]
    hands: tuple[Cards, ...]  # each high to low
    swaps: tuple[Cards, ...] = ((),) * SEATS  # what each seat chose to give away
    bids: tuple[int | None, ...] = (None,) * SEATS  # None for a seat that has not bid or passed
    doubles: tuple[bool | None, ...] = (None,) * SEATS  # None for a seat that has not answered
    landlord: int | None = None
    moves: tuple[Move, ...] = ()

    @property
    def bid(self) -> int:
        """The highest bid so far; 0 before there is one."""
        return max(bid or 0 for bid in self.bids)


def with_seat(by_seat: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
