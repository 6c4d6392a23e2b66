"""How good a hand is before the play: what to bid on it, and whether to double."""

from typing import Final

from engine.classic.planning import fewest_plays
from engine.classic.ranks import ACE, BIG, SMALL, TWO, tally_of
from engine.classic.view import ClassicView

_CONTROL: Final = {BIG: 4.0, SMALL: 3.0, TWO: 2.0, ACE: 0.7}
_BOMB: Final = 3.0
_PER_PLAY: Final = 1.0
_TO_BID: Final = (-1.0, 1.0, 3.0)
_TO_DOUBLE: Final = 4.0
_TO_REDOUBLE: Final = 7.0


def strength(view: ClassicView) -> float:
    """The cards that win the lead, less the plays that need it."""
    hand = tally_of(view.hand)
    plays = fewest_plays().plan(hand).plays
    control = sum(points * hand[rank] for rank, points in _CONTROL.items())
    return control + sum(_BOMB if play.is_bomb else -_PER_PLAY * (play.low < ACE) for play in plays)


def worth_bidding(view: ClassicView) -> int:
    """The highest bid that the hand justifies; 0 for none."""
    held = strength(view)
    return sum(held >= needed for needed in _TO_BID)


def worth_doubling(view: ClassicView) -> bool:
    return strength(view) >= (_TO_REDOUBLE if view.seat == view.landlord else _TO_DOUBLE)
