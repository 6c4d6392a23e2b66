"""How strong a hand is before the play, and the boldest bid, rob, double, raise or open hand that it justifies."""

from typing import Final

from engine.classic import wild
from engine.classic.actions import Bid, Call, ClassicAction, Double, Raise, Rob, Show
from engine.classic.planning import fewest_plays
from engine.classic.ranks import ACE, BIG, SMALL, TWO, tally_of
from engine.classic.view import ClassicView, choices

# Fitted to games between bots: as landlord, a hand of strength 0 wins about half of them, and one of 3 about 70%.
_CONTROL: Final = {BIG: 3.5, SMALL: 2.5, TWO: 1.5, ACE: 0.75}
_PAR: Final = {"full": 0, "speed": 1, "swap": 1}  # a short pack or a swap makes every hand look better
_PER_WILD_CARD: Final = 1.5
_WILD_PAR: Final = 3  # once the wild rank is shown, every hand looks better
_TO_BID: Final = {1: 0, 2: 1.5, 3: 3}
_TO_ROB: Final = {1: 1.5, 2: 3, 4: 4.5}  # by the bid that stands
_TO_DOUBLE: Final = 4
_TO_REDOUBLE: Final = 6
_FOR_FARMER_TO_RAISE: Final = {2: 3, 4: 6}
_FOR_LANDLORD_TO_RAISE: Final = {2: 4, 4: 7}  # with the kitty
_TO_SHOW: Final = 10


def best_first(view: ClassicView) -> list[ClassicAction]:
    """The seat's choices: those that its hand is worth, boldest first, then the others, most cautious first."""
    held, actions = _strength(view), choices(view)
    sound = [action for action in reversed(actions) if held >= _needed(view, action)]
    return [*sound, *(action for action in actions if action not in sound)]


def _needed(view: ClassicView, action: ClassicAction) -> float:
    is_landlord = view.seat == view.landlord
    match action:
        case Bid(value):
            return _TO_BID[value]
        case Call():
            return _TO_BID[1]
        case Rob():
            return _TO_ROB[view.bid]
        case Double(True):
            return _TO_REDOUBLE if is_landlord else _TO_DOUBLE
        case Raise(value) if value > 1:
            return (_FOR_LANDLORD_TO_RAISE if is_landlord else _FOR_FARMER_TO_RAISE)[value]
        case Show(True):
            return _TO_SHOW
        case _:
            return float("-inf")


def _strength(view: ClassicView) -> float:
    """High cards and bombs win the lead, and each low play uses one up."""
    hand = tally_of(view.hand)
    plain, wilds = wild.split(hand, view.wild_rank)
    plays = fewest_plays(view.wild_rank).plan(hand).plays
    control = sum(points * plain[rank] for rank, points in _CONTROL.items()) + _PER_WILD_CARD * wilds
    bombs = sum(play.is_bomb for play in plays)
    burdens = sum(play.low < ACE and not play.is_bomb for play in plays)
    return control + bombs - burdens - _PAR[view.rules.mode] - (_WILD_PAR if view.wild else 0)
