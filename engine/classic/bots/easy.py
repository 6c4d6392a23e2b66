"""The easy bot, a beginner: it counts no cards, follows the hints, and often takes one that is not the best."""

from random import Random
from typing import Final

from engine.classic import wild
from engine.classic.actions import Bid, ClassicAction, Pass, Play, Rob
from engine.classic.bots import normal
from engine.classic.endgame import certain
from engine.classic.endgame.proof import NEARLY_OUT
from engine.classic.hints import hints
from engine.classic.rules import SEATS, seat_after
from engine.classic.view import ClassicView, finishing_play

_MISTAKE_RATE: Final = 0.3
_HINTS_READ: Final = 3


def choose(view: ClassicView, random: Random) -> ClassicAction:
    if view.phase == "play" and finishing_play(view):
        return hints(view)[0]
    if view.phase == "play" and view.seat != view.landlord and (loyal := _for_the_partner(view, random)):
        return loyal
    best, *others = hints(view)
    if view.phase in ("double", "raise", "show"):
        return best
    mistakes = [action for action in others[: _HINTS_READ - 1] if not _is_reckless(view, action)]
    return random.choice(mistakes) if mistakes and random.random() < _MISTAKE_RATE else best


def _for_the_partner(view: ClassicView, random: Random) -> ClassicAction | None:
    """A farmer's move where a mistake would look like betrayal: on its partner's play, or when a seat is nearly out."""
    assert view.seat is not None
    assert view.landlord is not None
    if view.to_beat and view.to_beat.seat != view.landlord and (combo := view.combo_to_beat):
        is_last_guard = seat_after(view.seat) == view.landlord and view.counts[view.landlord] <= NEARLY_OUT
        return normal.choose(view, random) if is_last_guard and certain.Seat(view).ways_to_lose(combo) else Pass()
    others = (view.counts[seat] for seat in range(SEATS) if seat != view.seat)
    return normal.choose(view, random) if min(others) <= NEARLY_OUT else None


def _is_reckless(view: ClassicView, action: ClassicAction) -> bool:
    """A mistake must not raise the stakes, because a human partner would have to pay for it."""
    match action:
        case Play():
            return wild.read(action, view.wild_rank).is_bomb
        case Rob():
            return True
        case Bid(value):
            return value > 1
        case _:
            return False
