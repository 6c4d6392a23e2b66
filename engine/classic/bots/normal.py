"""The normal bot, which also plays for a seat on auto-play."""

from collections.abc import Callable
from random import Random
from typing import Final

from engine.classic import wild
from engine.classic.actions import ClassicAction, Pass
from engine.classic.bots.position import REAL_DANGER, WORTH_A_TRY, Position
from engine.classic.endgame import certain
from engine.classic.endgame.proof import NEARLY_OUT
from engine.classic.hints import hints
from engine.classic.play import combo_of
from engine.classic.ranks import JACK, TWO, ranks_of
from engine.classic.shapes import PAIR, SINGLE, Combo
from engine.classic.view import ClassicView

# These weights were tuned on games between bots.
# For choosing a lead. One unit is worth the same as one rank.
_WINNING_IT_BACK: Final = 4
_KEEPING_A_WINNER: Final = 5
_LOSING_AT_ONCE: Final = 20
_PER_CARD: Final = 0.2

# For choosing an answer. The unit is one lead, as in a plan's cost.
_STOPPING_A_FARMER: Final = 0.9
_STOPPING_THE_LANDLORD: Final = 1.6
_STOPPING_THE_LAST_CARD: Final = 5  # divided by the cards that the opponent has left
_ENDING_THE_HAND: Final = 3
_BOMBING_EARLY: Final = 0.6  # for each lead that the rest of the hand still needs
_OVERTAKING: Final = 0.15
_OVERTAKING_A_WINNER: Final = 1.3


def choose(view: ClassicView, random: Random) -> ClassicAction:
    """It uses no random numbers. Before the play, it follows the first hint."""
    if view.phase != "play":
        return hints(view)[0]
    return certain.choose(view, lambda: _by_the_odds(view))


def _by_the_odds(view: ClassicView) -> ClassicAction:
    """For a seat that has no certain win, and so cannot go out."""
    position, to_beat = Position(view), view.to_beat
    combo = lead(position) if to_beat is None else follow(position, combo_of(to_beat), to_beat.seat)
    return Pass() if combo is None else wild.play_of(view.hand, combo, view.wild_rank)


def lead(position: Position) -> Combo:
    return _running_out(position) or _feeding_partner(position) or _shedding(position)


def _running_out(position: Position) -> Combo | None:
    """If at most one play is likely to be beaten, play the others first."""
    if position.runs_out(position.plan) < WORTH_A_TRY:
        return None
    _, *winners = sorted(position.plan.plays, key=position.stands)
    return min(winners, key=lambda combo: (combo.is_bomb, -len(combo.ranks)), default=None)


def _feeding_partner(position: Position) -> Combo | None:
    """Lead a low single or pair if the partner has one or two cards left, unless the landlord may go out on it."""
    if position.partner is None:
        return None
    parts = position.plan.parts
    match position.view.counts[position.partner]:
        case 1:
            feeds = [Combo(SINGLE, ranks_of(position.view.hand)[-1])]
        case 2:
            feeds = [part for part in parts if part.shape is PAIR and part.low < JACK]
        case _:
            return None
    return next((feed for feed in feeds if position.partner_is_next or not position.loses_at_once(feed)), None)


def _shedding(position: Position) -> Combo:
    """Lead a low play from the plan, preferably of a shape in which this seat can win the lead back."""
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


def follow(position: Position, to_beat: Combo, owner: int) -> Combo | None:
    """The answer to `owner`'s play, or None to pass."""
    on_partner = owner == position.partner
    answers = [
        answer
        for answer in position.planner.answers(position.hand, to_beat, position.view.rules)
        if not (on_partner and answer.is_bomb)
    ]
    if winner := _best(answers, lambda answer: _wins_with(position, answer) - WORTH_A_TRY):
        return winner
    if on_partner:
        return _over_partner(position, to_beat, owner, answers)
    return _over_opponent(position, to_beat, owner, answers)


def _wins_with(position: Position, answer: Combo) -> float:
    return position.stands(answer) * position.wins_from_lead(position.after(answer))


def _over_partner(position: Position, to_beat: Combo, partner: int, answers: list[Combo]) -> Combo | None:
    """Beat the partner's play only to stop the landlord going out, or to get rid of a bad play."""
    reluctance = _OVERTAKING
    if position.partner_is_next:  # the landlord has passed, so the partner keeps the lead if we pass
        if position.view.counts[partner] <= NEARLY_OUT:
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
