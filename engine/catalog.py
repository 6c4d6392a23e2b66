"""The list of games. Outside the engine, code finds a game only through this module.

`endgames` is the solver of classic's open-card endgames, and `puzzles` makes and plays them. No other game has any.
"""

from engine.chuxiong import CHUXIONG
from engine.classic import CLASSIC, puzzles
from engine.classic.endgame import solver as endgames
from engine.errors import Malformed
from engine.game import AnyGame

__all__ = ["GAMES", "endgames", "game_named", "puzzles"]

GAMES: dict[str, AnyGame] = {game.name: game for game in (CLASSIC, CHUXIONG)}


def game_named(name: object) -> AnyGame:
    if not isinstance(name, str) or name not in GAMES:
        raise Malformed("unknown_game")
    return GAMES[name]
