"""The games with their presets and options, from which a client can build the form for a new room."""

from typing import Annotated, Any, Literal, TypeAlias, TypedDict

from django import forms
from django.urls import reverse

from accounts.common.api import NoNextPage, one_of, with_description
from engine.catalog import GAMES
from engine.game import LEVELS, AnyGame
from tables import wording
from tables.api.answers import BotLevels, Options, Rules
from tables.forms import RulesForm

_Value: TypeAlias = bool | int | str | None


class GamePreset(TypedDict):
    name: Annotated[str, with_description("What to send as `preset`.")]
    label: Annotated[str, with_description("The name to show.")]
    help: Annotated[str, with_description("What it changes, for a person to read.")]
    rules: Rules
    options: Options
    bot_levels: Annotated[BotLevels, with_description("The levels of bot that can play it.")]


class SettingChoice(TypedDict):
    value: Annotated[_Value, with_description("What to send.")]
    label: Annotated[str, with_description("What to show.")]


class GameSetting(TypedDict):
    part: Annotated[Literal["rules", "options"], with_description("Which field of a request takes it.")]
    path: Annotated[str, with_description("Within that part, such as `payouts.made`.")]
    label: Annotated[str, with_description("The name to show.")]
    help: Annotated[str, with_description("What it does; it may be empty.")]
    choices: Annotated[list[SettingChoice] | None, with_description("Null for a number from `lowest` to `highest`.")]
    lowest: Annotated[int | None, with_description("Null if it has `choices`.")]
    highest: Annotated[int | None, with_description("Null if it has `choices`.")]


class Game(TypedDict):
    name: Annotated[Annotated[str, one_of(GAMES)], with_description("What to send as `game`.")]
    title: Annotated[str, with_description("The name to show.")]
    rules_url: Annotated[str, with_description("The page that teaches the game.")]
    variant: Annotated[str, with_description("The path of the rule that players choose first.")]
    presets: Annotated[list[GamePreset], with_description("The first is the default.")]
    settings: Annotated[list[GameSetting], with_description("Its rules and table options.")]


class GameList(TypedDict):
    """Always one page."""

    results: Annotated[list[Game], with_description("The games.")]
    next: NoNextPage


def list_games() -> GameList:
    return {"results": [_game(game) for game in GAMES.values()], "next": None}


def _game(game: AnyGame) -> Game:
    fields = {path: field for path, field in RulesForm(game).fields.items() if path != "preset"}
    return {
        "name": game.name,
        "title": wording.game_title(game.name),
        "rules_url": reverse("tables:rules", args=[game.name]),
        "variant": game.variant_option,
        "presets": [_preset(game, name) for name in game.presets],
        "settings": [_setting(game, path, field) for path, field in fields.items()],
    }


def _preset(game: AnyGame, name: str) -> GamePreset:
    form = RulesForm(game, {"preset": name})
    form.full_clean()
    return {
        "name": name,
        "label": wording.preset_label(name),
        "help": wording.preset_help(name),
        "rules": form.rules,
        "options": form.options,
        "bot_levels": list(LEVELS),
    }


def _setting(game: AnyGame, path: str, field: Any) -> GameSetting:
    is_number = isinstance(field, forms.IntegerField)
    return {
        "part": "rules" if path.partition(".")[0] in game.rules_type.__struct_fields__ else "options",
        "path": path,
        "label": field.label,
        "help": field.help_text,
        "choices": None if is_number else _choices(field),
        "lowest": field.min_value if is_number else None,
        "highest": field.max_value if is_number else None,
    }


def _choices(field: Any) -> list[SettingChoice]:
    return [{"value": field.coerce(text), "label": label} for text, label in field.choices]
