"""How good a hand is before the play: what to bid on it, and whether to double."""

from typing import Final

from engine.classic.planning import fewest_plays
from engine.classic.ranks import ACE, BIG, SMALL, TWO, tally_of
from engine.classic.view import ClassicView

# Fitted to games between bots: as landlord, a hand of strength 0 wins about half of them, and one of 3 about 70%.
_CONTROL: Final = {BIG: 3.5, SMALL: 2.5, TWO: 1.5, ACE: 0.75}
_PAR: Final = {"full": 0, "speed": 1, "swap": 1}  # a short pack or a swap makes every hand look better
_TO_BID: Final = (0, 1.5, 3)
_TO_DOUBLE: Final = 4
_TO_REDOUBLE: Final = 6


def _strength(view: ClassicView) -> float:
    """The high cards and bombs that win the lead, less the plays that need it."""
    hand = tally_of(view.hand)
    plays = fewest_plays().plan(hand).plays
    control = sum(points * hand[rank] for rank, points in _CONTROL.items())
    bombs = sum(play.is_bomb for play in plays)
    burdens = sum(play.low < ACE and not play.is_bomb for play in plays)
    return control + bombs - burdens - _PAR[view.rules.mode]


def worth_bidding(view: ClassicView) -> int:
    """The highest bid that the hand justifies; 0 for none."""
    held = _strength(view)
    return sum(held >= needed for needed in _TO_BID)


def worth_doubling(view: ClassicView) -> bool:
    return _strength(view) >= (_TO_REDOUBLE if view.seat == view.landlord else _TO_DOUBLE)
