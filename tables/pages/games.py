"""The games, as pages name and list them."""

from django.http import Http404

from engine.catalog import GAMES
from engine.game import AnyGame
from tables.wording import game_title


def game_or_404(name: str | None) -> AnyGame:
    """With no name, the first in the catalog."""
    game = GAMES.get(name or next(iter(GAMES)))
    if game is None:
        raise Http404
    return game


def game_tabs(game: AnyGame) -> dict[str, object]:
    return {"game": game.name, "games": [(name, game_title(name)) for name in GAMES]}
