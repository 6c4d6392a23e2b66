"""Choosing an answer to a play, or a pass."""

from collections.abc import Callable
from typing import Final

from engine.classic.bots.position import REAL_DANGER, WORTH_A_TRY, Position
from engine.classic.hints import way_out
from engine.classic.ranks import TWO
from engine.classic.shapes import Combo

# In leads, like a plan's cost.
_STOPPING_A_FARMER: Final = 0.9
_STOPPING_THE_LANDLORD: Final = 1.6
_STOPPING_THE_LAST_CARD: Final = 5  # divided by the cards that the opponent has left
_ENDING_THE_HAND: Final = 3
_BOMBING_EARLY: Final = 0.6  # for each lead that the rest of the hand still needs
_OVERTAKING: Final = 0.15
_OVERTAKING_A_WINNER: Final = 1.3

_NEARLY_OUT: Final = 2


def follow(position: Position, to_beat: Combo, owner: int) -> Combo | None:
    """None is a pass."""
    on_partner = owner == position.partner
    answers = [
        answer
        for answer in position.planner.answers(position.hand, to_beat, position.view.rules)
        if not (on_partner and answer.is_bomb)
    ]
    if (last := way_out(position.view)) in answers:
        return last
    if winner := _best(answers, lambda answer: _wins_with(position, answer) - WORTH_A_TRY):
        return winner
    if on_partner:
        return _over_partner(position, to_beat, owner, answers)
    return _over_opponent(position, to_beat, owner, answers)


def _wins_with(position: Position, answer: Combo) -> float:
    return position.stands(answer) * position.wins_from_lead(position.after(answer))


def _over_partner(position: Position, to_beat: Combo, partner: int, answers: list[Combo]) -> Combo | None:
    """Only to keep the landlord from going out, or to shed a play that the hand is better without."""
    reluctance = _OVERTAKING
    if position.partner_is_next:  # the landlord has passed, so the lead is the partner's to keep
        if position.view.counts[partner] <= _NEARLY_OUT:
            return None
    elif (danger := position.loses_at_once(to_beat)) > REAL_DANGER:
        return _best(answers, lambda answer: danger - position.loses_at_once(answer))
    else:
        reluctance += _OVERTAKING_A_WINNER * position.stands(to_beat)

    def gain(answer: Combo) -> float:
        return position.progress(answer) - reluctance - _ENDING_THE_HAND * position.loses_at_once(answer)

    return _best([answer for answer in answers if answer.low < TWO], gain)


def _over_opponent(position: Position, to_beat: Combo, opponent: int, answers: list[Combo]) -> Combo | None:
    urge = _STOPPING_A_FARMER if position.partner is None else _STOPPING_THE_LANDLORD
    urge += _STOPPING_THE_LAST_CARD / position.view.counts[opponent]

    def gain(answer: Combo) -> float:
        ending = position.wins_at_once(answer) - position.wins_at_once(to_beat) - position.loses_at_once(answer)
        too_early = max(0, position.after(answer).cost) if answer.is_bomb else 0
        return urge + position.progress(answer) + _ENDING_THE_HAND * ending - _BOMBING_EARLY * too_early

    return _best(answers, gain)


def _best(answers: list[Combo], gain: Callable[[Combo], float]) -> Combo | None:
    """The answer that gains most, if any gains at all."""
    best = max(answers, key=gain, default=None)
    return best if best and gain(best) > 0 else None
