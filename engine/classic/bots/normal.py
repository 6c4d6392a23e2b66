"""The normal bot, which also plays for a seat on auto-play."""

from random import Random

from engine.classic.actions import ClassicAction, Pass, Play
from engine.classic.bots.following import follow
from engine.classic.bots.leading import lead
from engine.classic.bots.position import Position
from engine.classic.hints import hints
from engine.classic.play import combo_of
from engine.classic.ranks import pick
from engine.classic.view import ClassicView


def choose(view: ClassicView, random: Random) -> ClassicAction:
    """It leaves nothing to chance. Before the play it does what the first hint says."""
    if view.phase != "play":
        return hints(view)[0]
    position, to_beat = Position(view), view.to_beat
    combo = lead(position) if to_beat is None else follow(position, combo_of(to_beat.cards), to_beat.seat)
    return Pass() if combo is None else Play(pick(view.hand, combo.ranks))
