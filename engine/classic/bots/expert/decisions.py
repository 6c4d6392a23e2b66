"""The expert's answer in any phase."""

from random import Random

from engine.classic.actions import ClassicAction, Play, Swap
from engine.classic.bots.expert import auction, playing, swapping
from engine.classic.bots.expert.network import load
from engine.classic.bots.expert.options import Verdict
from engine.classic.ranks import tally_of
from engine.classic.view import ClassicView
from engine.game import Appraisal

__all__ = ["appraise", "choose", "load"]


def choose(view: ClassicView, random: Random) -> ClassicAction:
    if view.phase == "play":
        return playing.choose(view, random)
    return _before_the_play(view, None, random).best.action


def appraise(view: ClassicView, played: ClassicAction, random: Random) -> Appraisal:
    weigh = playing.weigh if view.phase == "play" else _before_the_play
    (best, after_best), after_played = weigh(view, played, random)
    if _differ_only_in_suits(best, played):
        return Appraisal(best=played, after_best=after_best, after_played=after_best)
    return Appraisal(best=best, after_best=after_best, after_played=after_played)


def _before_the_play(view: ClassicView, played: ClassicAction | None, random: Random) -> Verdict:
    return swapping.weigh(view, played, random) if view.phase == "swap" else auction.weigh(view, played)


def _differ_only_in_suits(action: ClassicAction, other: ClassicAction) -> bool:
    if isinstance(action, Play | Swap) and isinstance(other, Play | Swap):
        return tally_of(action.cards) == tally_of(other.cards)
    return action == other
