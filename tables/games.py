"""The games with their presets and modes, as pages, queues and histories name them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from engine.catalog import GAMES
from engine.game import AnyGame, Preset
from engine.record import decode_rules, encode
from tables.wording import game_title, preset_label, table_title, value_label
from tables.wording.games import mode_summary, naming_preset


@dataclass(frozen=True)
class Mode:
    """One of a game's variants, or a preset that tables are named after.

    The front page offers each mode, quick match has a queue for it, and a player's history names it.
    """

    game: str
    variant: str  # the variant as text, whatever its type in the rules, or the preset's name
    preset: str | None
    rules: Mapping[str, Any] = field(compare=False)  # complete, as JSON
    options: Mapping[str, object] = field(compare=False)
    seats: int

    @property
    def key(self) -> str:
        return f"{self.game}.{self.variant}"

    @property
    def practice_options(self) -> dict[str, object]:
        """The table options for one person against bots."""
        return {**self.options, **GAMES[self.game].practice_options}

    @property
    def form_query(self) -> str:
        """The query string that selects this mode in the form for a new room."""
        return f"{'preset' if self.preset else GAMES[self.game].variant_option}={self.variant}"

    @property
    def label(self) -> str:
        option = GAMES[self.game].variant_option
        return preset_label(self.preset) if self.preset else value_label(option, self.rules[option])

    @property
    def summary(self) -> str:
        return mode_summary(self.key)

    @property
    def title(self) -> str:
        return table_title(self.rules)


def _modes(game: AnyGame) -> Iterator[Mode]:
    def mode(variant: str, preset_name: str | None, preset: Preset) -> Mode:
        _game, rules = decode_rules({**preset.rules, "game": game.name})
        return Mode(game.name, variant, preset_name, encode(rules), preset.options, game.seats(rules))

    yield from (mode(str(value), None, Preset({game.variant_option: value})) for value in game.variants)
    yield from (mode(name, name, preset) for name, preset in game.presets.items() if preset.signature)


MODES: Final = {(mode.game, mode.variant): mode for game in GAMES.values() for mode in _modes(game)}


def modes_of(game_name: str) -> list[Mode]:
    return [mode for mode in MODES.values() if mode.game == game_name]


def presets_first(game_name: str) -> list[Mode]:
    """The presets are what most people play, so the first of them is a newcomer's mode."""
    return sorted(modes_of(game_name), key=lambda mode: mode.preset is None)


def mode_or_404(key: str | None) -> Mode:
    game_name, _dot, variant = (key or "").partition(".")
    if (game_name, variant) not in MODES:
        raise Http404
    return MODES[game_name, variant]


def mode_of(rules: object) -> Mode | None:
    """The mode of rules that are stored as JSON, or None if they are damaged.

    A preset that is played in another variant than its own counts as that variant.
    """
    if not isinstance(rules, dict) or (game := GAMES.get(str(rules.get("game")))) is None:
        return None
    option = game.variant_option
    by_variant = {mode.preset: mode for mode in modes_of(game.name) if mode.rules[option] == rules.get(option)}
    return by_variant.get(naming_preset(game, rules)) or by_variant.get(None)


def preset_named(game: AnyGame, name: str | None) -> Preset:
    """Returns the game's preset with this name. With no name, it returns the first."""
    preset = game.presets.get(name or next(iter(game.presets)))
    if preset is None:
        raise InvalidField("preset", "unknown_preset", _("This game has no such preset."))
    return preset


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
