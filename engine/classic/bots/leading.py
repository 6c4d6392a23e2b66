"""Choosing a lead."""

from typing import Final

from engine.classic.bots.position import REAL_DANGER, WORTH_A_TRY, Position
from engine.classic.hints import way_out
from engine.classic.ranks import JACK
from engine.classic.shapes import PAIR, SINGLE, Combo

# In steps of rank.
_WINNING_IT_BACK: Final = 4
_KEEPING_A_WINNER: Final = 5
_LOSING_AT_ONCE: Final = 20
_PER_CARD: Final = 0.2


def lead(position: Position) -> Combo:
    return way_out(position.view) or _running_out(position) or _feeding_partner(position) or _shedding(position)


def _running_out(position: Position) -> Combo | None:
    """With at most one play that is likely to be beaten, cash the others first."""
    if position.runs_out(position.plan) < WORTH_A_TRY:
        return None
    _, *winners = sorted(position.plan.plays, key=position.stands)
    return min(winners, key=lambda combo: (combo.is_bomb, -len(combo.ranks)), default=None)


def _feeding_partner(position: Position) -> Combo | None:
    """The lowest single for a partner on one card, or a low pair for one on two, unless the landlord goes out first."""
    if position.partner is None:
        return None
    parts = position.plan.parts
    match position.view.counts[position.partner]:
        case 1:
            feeds = [Combo(SINGLE, min(part.low for part in parts))]
        case 2:
            feeds = [part for part in parts if part.shape is PAIR and part.low < JACK]
        case _:
            return None
    return next((feed for feed in feeds if position.partner_is_next or not position.loses_at_once(feed)), None)


def _shedding(position: Position) -> Combo:
    """A low play of the plan, best of a shape in which the seat can win the lead back."""
    plays = [play for play in position.plan.plays if not play.is_bomb] or list(position.plan.plays)
    if all(play.shape is SINGLE for play in plays) and any(map(position.loses_at_once, plays)):
        return max(plays, key=lambda play: play.low)
    if all(position.loses_at_once(play) > REAL_DANGER for play in plays):
        plays += [Combo(SINGLE, play.low) for play in plays if play.shape is PAIR]
    return max(plays, key=lambda play: _appeal(position, play))


def _appeal(position: Position, combo: Combo) -> float:
    higher = (play for play in position.plan.plays if play.matches(combo) and play.beats(combo))
    return (
        _WINNING_IT_BACK * max(map(position.stands, higher), default=0)
        + _PER_CARD * len(combo.ranks)
        - combo.low
        - _KEEPING_A_WINNER * position.stands(combo)
        - _LOSING_AT_ONCE * position.loses_at_once(combo)
    )
