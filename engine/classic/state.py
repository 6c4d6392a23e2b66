"""Everything about a hand in progress, secrets included."""

from typing import Annotated, Final, Literal, TypeVar

from msgspec import Meta, Struct

from engine.cards import Cards
from engine.classic.dealing import ClassicDeal
from engine.classic.ranks import Rank
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.shapes import BombKind, ShapeCode

Phase = Literal["swap", "bid", "double", "raise", "show", "play", "over"]
Word = Literal["call", "rob", "no_call", "no_rob"]
PASSED: Final = 0
"""The bid of a seat that passed."""
NO_ANSWERS: Final = (None,) * SEATS

_T = TypeVar("_T")


class Move(Struct, frozen=True):
    """One turn of the play. A pass has no cards and no shape."""

    seat: Annotated[int, Meta(description="Whose it is.")]
    cards: Annotated[Cards, Meta(description="The body, then the kickers.")] = ()
    shape: Annotated[ShapeCode | None, Meta(description="What the cards make; null for a pass.")] = None
    stands_for: Annotated[
        tuple[str | None, ...],
        Meta(description="By card, a wild card's rank if it is not its own. Empty if there is none."),
    ] = ()
    bomb: Annotated[BombKind | None, Meta(description="The kind of bomb, where there are wild cards.")] = None


class State(Struct, frozen=True, kw_only=True):
    rules: ClassicRules
    deal: ClassicDeal
    phase: Phase
    turn: tuple[int, ...]
    hands: tuple[Cards, ...]  # each in the order to show
    swaps: tuple[Cards, ...] = ((),) * SEATS  # what each seat chose to give away
    bids: tuple[int | None, ...] = NO_ANSWERS  # None for a seat that has not bid or passed
    calls: tuple[Word | None, ...] = NO_ANSWERS  # with robbing, each seat's latest word
    landlord: int | None = None
    wild: Rank | None = None  # the deal's wild rank, once it is shown
    secrets: tuple[int | None, ...] = NO_ANSWERS  # doubles or raises that are not shown yet
    doubles: tuple[bool | None, ...] = NO_ANSWERS  # those shown
    raises: tuple[int | None, ...] = NO_ANSWERS  # those shown
    shows: bool | None = None  # whether the landlord plays with an open hand
    moves: tuple[Move, ...] = ()
    bomb_factor: int = 1  # from the bombs and the rocket in `moves`, before the cap

    @property
    def bid(self) -> int:
        """The highest bid so far; 0 before there is one."""
        return max(filter(None, self.bids), default=0)

    @property
    def is_kitty_shown(self) -> bool:
        return self.landlord is not None and self.phase not in ("bid", "double")


def with_seat(by_seat: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
