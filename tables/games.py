"""The games and their variants, as pages, queues and histories name them."""

from dataclasses import dataclass
from typing import Final

from django.http import Http404

from engine.catalog import GAMES
from engine.game import AnyGame
from engine.record import decode_rules
from tables.wording import game_title, table_title, value_label


@dataclass(frozen=True)
class Mode:
    """A game in one of its variants. Quick match has a queue for each mode, and a player's history names it."""

    game: str
    variant: str  # as text, whatever its type in the rules
    option: str
    value: object
    seats: int

    @property
    def rules(self) -> dict[str, object]:
        return {"game": self.game, self.option: self.value}

    @property
    def label(self) -> str:
        return value_label(self.option, self.value)

    @property
    def title(self) -> str:
        return table_title(self.rules)


def _mode(game: AnyGame, value: object) -> Mode:
    _game, rules = decode_rules({"game": game.name, game.variant_option: value})
    return Mode(game.name, str(value), game.variant_option, value, game.seats(rules))


MODES: Final = {(game.name, str(value)): _mode(game, value) for game in GAMES.values() for value in game.variants}


def modes_of(game_name: str) -> list[Mode]:
    return [mode for mode in MODES.values() if mode.game == game_name]


def mode_of(rules: object) -> Mode | None:
    """The mode of rules that are stored as JSON, or None if they are damaged."""
    fits = (mode for mode in MODES.values() if isinstance(rules, dict) and mode.rules.items() <= rules.items())
    return next(fits, None)


def title_of(game_name: str, variant: str) -> str:
    mode = MODES.get((game_name, variant))
    return mode.title if mode else game_title(game_name)


def game_or_404(name: str | None) -> AnyGame:
    """Returns the game with this name. With no name, it returns the first game in the catalog."""
    game = GAMES.get(name or next(iter(GAMES)))
    if game is None:
        raise Http404
    return game


def game_tabs(game: AnyGame) -> dict[str, object]:
    """The template context for the tabs that switch between games."""
    return {"game": game.name, "games": [(name, game_title(name)) for name in GAMES]}
