"""The forms for a new room, and for any game's rules and table options."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec import inspect

from accounts.common.forms import ChangesOnly
from engine.catalog import GAMES
from engine.errors import Malformed
from engine.game import AnyGame, Preset
from engine.record import decode_options, decode_rules, encode
from tables import wording
from tables.games import preset_named
from tables.models import Table
from tables.models.table import DEFAULT_CLOCK, DEFAULT_HANDS
from tables.wording.games import LEVEL_NAMES


@dataclass(frozen=True)
class _Option:
    """One rule or table option, and its dotted path in `{"rules": …, "options": …}`."""

    part: Literal["rules", "options"]
    path: str
    type: inspect.Type

    def value_in(self, settings: Mapping[str, Any]) -> Any:
        for name in (self.part, *self.path.split(".")):
            settings = settings[name]
        return settings

    def put(self, value: object, settings: dict[str, Any]) -> None:
        *groups, name = self.path.split(".")
        for group in (self.part, *groups):
            settings = settings[group]
        settings[name] = value


class _Pills(forms.RadioSelect):
    """Radio buttons with attributes of their own, by value. `site/presets.js` reads them."""

    def __init__(self, attrs_by_value: Mapping[str, Mapping[str, str]]) -> None:
        super().__init__()
        self.attrs_by_value = attrs_by_value

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        option["attrs"].update(self.attrs_by_value.get(option["value"], {}))
        return option


class RulesForm(forms.Form):
    """A form for any game's rules and table options, generated from their types.

    Each field is named by its option's path. A missing or empty field takes the preset's value, or else the default.
    So does a field in which the presets differ, if it is sent back as it was shown: choosing a preset needs no script.
    Once the form is valid, `rules` and `options` hold every option as plain JSON values, ready for `engine.record`.
    """

    rules: dict[str, Any]
    options: dict[str, Any]

    def __init__(
        self,
        game: AnyGame,
        data: Mapping[str, Any] | None = None,
        prefix: str | None = None,
        *,
        shown: Mapping[str, Any] | None = None,
    ) -> None:
        """`shown` may name the preset and the variant that are selected at first."""
        super().__init__(data, prefix=prefix)
        self.game, shown = game, shown or {}
        self._options = _options_in(game)
        presets = _values_by_preset(game)
        first = shown["preset"] if shown.get("preset") in presets else next(iter(presets))
        varying = [
            path for path, value in presets[first].items() if any(other[path] != value for other in presets.values())
        ]
        if len(presets) > 1:
            self.fields["preset"] = _preset_field(presets, varying, first)
        for option in self._options:
            self.fields[option.path] = _field_for(game, option, presets[first][option.path])
        for path in varying:
            self.fields[path].show_hidden_initial = not self.is_bound or self.add_initial_prefix(path) in self.data
        if shown.get(game.variant_option) in [_form_value(variant) for variant in game.variants]:
            self.initial[game.variant_option] = shown[game.variant_option]
        self._headline = [name for name in ("preset", game.variant_option, "stake") if name in self.fields]
        self.order_fields(self._headline)

    @property
    def headline_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self._headline]

    @property
    def advanced_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self._headline]

    @property
    def has_advanced_errors(self) -> bool:
        """Tells a template to unfold the advanced fields. Rules that do not go together are among those."""
        return bool(self.non_field_errors()) or any(field.errors for field in self.advanced_fields)

    def clean(self) -> None:
        if self.errors:
            return
        settings = _settings_of(self.game, preset_named(self.game, self.cleaned_data.get("preset")))
        for option in self._options:
            if self._is_chosen(option.path):
                option.put(self.cleaned_data[option.path], settings)
        try:
            chosen = _settings_of(self.game, Preset(**settings))
        except Malformed as refusal:
            raise forms.ValidationError(wording.refusal_text(refusal), code=refusal.code) from None
        self.rules, self.options = chosen["rules"], chosen["options"]

    def _is_chosen(self, name: str) -> bool:
        is_as_shown = self.fields[name].show_hidden_initial and name not in self.changed_data
        return self[name].data not in (None, "") and not is_as_shown


class ChangeRulesForm(ChangesOnly, RulesForm):
    """Edits stored rules, which are passed as the game's first preset. An untouched option keeps its stored value."""

    @property
    def is_touched(self) -> bool:
        return any(map(self._is_chosen, self.changed_data))


class RoomForm(forms.Form):
    """What the host of a new room chooses, apart from the rules."""

    hands = forms.TypedChoiceField(
        label=gettext_lazy("Hands"),
        choices=[(count, count) for count in (1, 3, 6, 9, 12, 24)],
        coerce=int,
        initial=DEFAULT_HANDS,
        widget=forms.RadioSelect,
    )
    clock = forms.TypedChoiceField(
        label=gettext_lazy("Seconds for a turn"),
        choices=[(seconds, seconds) for seconds in (15, 20, 30, 60, 120)],
        coerce=int,
        initial=DEFAULT_CLOCK,
        widget=forms.RadioSelect,
    )
    visibility = forms.ChoiceField(
        label=gettext_lazy("Who may join"),
        choices=[
            (Table.Visibility.UNLISTED, gettext_lazy("Those I invite")),
            (Table.Visibility.PUBLIC, gettext_lazy("Anyone in the lobby")),
        ],
        initial=Table.Visibility.UNLISTED,
        widget=forms.RadioSelect,
    )
    bot_level = forms.ChoiceField(
        label=gettext_lazy("Fill the other seats with bots"),
        choices=[("", pgettext_lazy("bots", "No")), *LEVEL_NAMES.items()],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )


def _settings_of(game: AnyGame, preset: Preset) -> dict[str, Any]:
    rules = decode_rules({**preset.rules, "game": game.name})[1]
    return {"rules": encode(rules), "options": encode(decode_options(game, dict(preset.options)))}


def _values_by_preset(game: AnyGame) -> dict[str, dict[str, str]]:
    """What each preset puts in each field."""
    options, settings = _options_in(game), {name: _settings_of(game, preset) for name, preset in game.presets.items()}
    return {name: {one.path: _form_value(one.value_in(settings[name])) for one in options} for name in settings}


def _options_in(game: AnyGame) -> list[_Option]:
    rules, options = inspect.type_info(game.rules_type), inspect.type_info(game.options_type)
    return [*_options_of("rules", rules), *_options_of("options", options)]


def _options_of(part: Literal["rules", "options"], kind: inspect.Type, path: tuple[str, ...] = ()) -> Iterator[_Option]:
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from _options_of(part, field.type, (*path, field.encode_name))
    else:
        yield _Option(part, ".".join(path), kind)


def _preset_field(presets: Mapping[str, Mapping[str, str]], varying: list[str], first: str) -> forms.Field:
    attrs = {
        name: {
            "data-sets": json.dumps({path: values[path] for path in varying}),
            "data-help": wording.preset_help(name),
        }
        for name, values in presets.items()
    }
    choices = [(name, wording.preset_label(name)) for name in presets]
    return _radio_field(choices, attrs, label=_("Preset"), help_text=wording.preset_help(first), initial=first)


def _field_for(game: AnyGame, option: _Option, initial: str) -> forms.Field:
    label, help_text = wording.option_label(option.path), wording.option_help(option.path)
    match option.type:
        case inspect.IntType(ge=int(lowest), le=int(highest)):
            message = _("Enter a whole number from %(lowest)d to %(highest)d.") % {"lowest": lowest, "highest": highest}
            return forms.IntegerField(
                min_value=lowest,
                max_value=highest,
                required=False,
                initial=int(initial),
                widget=forms.NumberInput({"inputmode": "numeric", "placeholder": initial}),
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
                label=label,
                help_text=help_text,
            )
    # Booleans get radio buttons too. An unticked checkbox is not sent, so it would look like a missing field.
    values = _values_of(option.type)
    choices = [(value, wording.value_label(option.path, value)) for value in values]
    attrs = _clashes(game.name).get(option.path, {})
    return _radio_field(choices, attrs, initial=initial, label=label, help_text=help_text)


@cache
def _clashes(game_name: str) -> dict[str, dict[str, dict[str, str]]]:
    """By field and value, an attribute that names the rules that it clashes with."""
    game = GAMES[game_name]
    options = [one for one in _options_in(game) if one.part == "rules" and not isinstance(one.type, inspect.IntType)]
    choices = [(option, value) for option in options for value in _values_of(option.type)]

    def go_together(*chosen: tuple[_Option, object]) -> bool:
        settings = _settings_of(game, Preset())
        for option, value in chosen:
            option.put(value, settings)
        try:
            decode_rules(settings["rules"])
        except Malformed:
            return False
        return True

    found: dict[str, dict[str, dict[str, str]]] = {option.path: {} for option in options}
    for option, value in choices:
        if clashes := [other for other in choices if not go_together((option, value), other)]:
            names = " ".join(f"{other.path}={_form_value(its)}" for other, its in clashes)
            found[option.path][_form_value(value)] = {"data-clashes": names}
    return found


def _values_of(kind: inspect.Type) -> list[object]:
    match kind:
        case inspect.NoneType():
            return [None]
        case inspect.BoolType():
            return [True, False]
        case inspect.LiteralType(values=values):
            return list(values)
        case inspect.UnionType(types=members):
            values_of_all = [value for member in members for value in _values_of(member)]
            return sorted(values_of_all, key=lambda value: value is not None)
    raise TypeError(f"An option of type {kind} cannot be put on a form.")


def _radio_field(
    choices: list[tuple[Any, str]], attrs: Mapping[str, Mapping[str, str]], *, initial: str, label: str, help_text: str
) -> forms.Field:
    values = {_form_value(value): value for value, _label in choices}
    return forms.TypedChoiceField(
        choices=[(_form_value(value), text) for value, text in choices],
        coerce=values.get,
        required=False,
        initial=initial,
        widget=_Pills(attrs),
        error_messages={"invalid_choice": _("Choose one of the options shown.")},
        label=label,
        help_text=help_text,
    )


def _form_value(value: object) -> str:
    return value if isinstance(value, str) else str(value).lower()
