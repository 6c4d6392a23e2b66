"""Where bots and the coach think. In the web process they would hold the GIL against people.

Each kind of thinking has its own process, started when first needed, so that none waits for another to compile or
to finish. Those processes import this module, so it must not need Django.
"""

from functools import partial
from random import Random
from typing import Final

from engine.catalog import GAMES
from engine.game import Action, Appraisal, View
from tables.thinker import Habits, Thinker

EXPERT: Final = "expert"


def think(game_name: str, level: str, view: View, seed: str) -> Action:
    """Raises `NoAnswer`."""
    thinker = _experts[game_name] if level == EXPERT else _heuristics
    return thinker.ask(_choose, game_name, level, view, seed)


def appraise(game_name: str, view: View, action: Action, seed: str) -> Appraisal:
    """Raises `NoAnswer`."""
    return _coaches[game_name].ask(_appraise, game_name, view, action, seed)


def _warm_up(game_name: str) -> None:
    GAMES[game_name].warm_up()


def _choose(game_name: str, level: str, view: View, seed: str) -> Action:
    action: Action = GAMES[game_name].bots[level](view, Random(seed))
    return action


def _appraise(game_name: str, view: View, action: Action, seed: str) -> Appraisal:
    judge = GAMES[game_name].appraise
    if judge is None:
        raise NotImplementedError
    return judge(view, action, Random(seed))


_heuristics: Final = Thinker(Habits(niceness=5, seconds_to_think=3, imports=(__name__,)))
_experts: Final = {
    name: Thinker(Habits(niceness=5, seconds_to_think=3, warm_up=partial(_warm_up, name))) for name in GAMES
}
_coaches: Final = {
    name: Thinker(Habits(niceness=10, seconds_to_think=20, warm_up=partial(_warm_up, name), seconds_idle=600))
    for name in GAMES
}
