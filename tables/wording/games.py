"""Games, their presets, and the rules in force at a table."""

from collections.abc import Iterator, Mapping
from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.catalog import game_named
from engine.decoding import decode_options, decode_rules, encode
from tables.wording.glossary import Glossary, look_up
from tables.wording.options import option_label, value_label

TITLES: Final[Glossary] = {
    "classic": _("Classic Dou Dizhu"),
    "chuxiong": _("Chuxiong Dou Dizhu"),
}

PRESET_LABELS: Final[Glossary] = {
    "standard": pgettext_lazy("preset", "Standard"),
    "room": pgettext_lazy("preset", "Room"),
}

_PRESET_HELP: Final[Glossary] = {
    "standard": _("The first bid rotates, and the cards are dealt again if nobody bids."),
    "room": _("The winner bids first; with doubling, showdowns and the card counter, and both jokers must bid."),
}


def game_title(game_name: str) -> str:
    return look_up(TITLES, game_name)


def table_title(rules: Mapping[str, object]) -> str:
    """The game and its variant, from rules in a record's form. A variant that the title already names is left out."""
    game, decoded = decode_rules(dict(rules))
    title = game_title(game.name)
    variant = value_label(game.variant_option, getattr(decoded, game.variant_option))
    return title if variant in title else f"{title} · {variant}"


def preset_label(name: str) -> str:
    return look_up(PRESET_LABELS, name)


def preset_help(name: str) -> str:
    return str(_PRESET_HELP.get(name, ""))


def describe(rules: Mapping[str, object], options: Mapping[str, object]) -> list[tuple[str, str]]:
    """(label, value) for every rule and table option, the variant first. Missing ones show their defaults.

    Options in a group, such as the payouts, are fine print: they are listed only where they were changed.
    """
    game = game_named(rules.get("game"))
    return describe_rules(rules) + _labelled(dict(by_path(encode(decode_options(game, dict(options))))))


def describe_rules(rules: Mapping[str, object]) -> list[tuple[str, str]]:
    """Like `describe`, for a record, which knows nothing of its table's options."""
    game, decoded = decode_rules(dict(rules))
    fine_print = {(path, value) for path, value in by_path(encode(game.rules_type())) if "." in path}
    values = dict(option for option in by_path(encode(decoded)) if option not in fine_print)
    del values["game"]
    return _labelled({game.variant_option: values.pop(game.variant_option), **values})


def _labelled(values: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(option_label(path), value_label(path, value)) for path, value in values.items()]


def by_path(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Flattens groups of options: `{"payouts": {"made": 1}}` gives `("payouts.made", 1)`."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from by_path(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
