"""The expert bot. The web process imports this file, so numpy, numba and the weights load only on the first call."""

from random import Random

from engine.classic.actions import ClassicAction
from engine.classic.view import ClassicView
from engine.game import Appraisal


def choose(view: ClassicView, random: Random) -> ClassicAction:
    from engine.classic.bots.expert import decisions  # noqa: PLC0415

    return decisions.choose(view, random)


def choose_quickly(view: ClassicView, random: Random) -> ClassicAction:
    from engine.classic.bots.expert import decisions  # noqa: PLC0415

    return decisions.choose_quickly(view, random)


def appraise(view: ClassicView, played: ClassicAction, random: Random) -> Appraisal:
    from engine.classic.bots.expert import decisions  # noqa: PLC0415

    return decisions.appraise(view, played, random)


def warm_up() -> None:
    from engine.classic.bots.expert import decisions  # noqa: PLC0415

    decisions.warm_up()
