"""The forms for a new room, and for any game's rules and table options."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec import inspect

from accounts.common.forms import ChangesOnly
from engine.errors import Malformed
from engine.game import AnyGame, Preset
from engine.record import decode_options, decode_rules, encode
from tables import wording
from tables.models import Table
from tables.models.table import DEFAULT_CLOCK, DEFAULT_HANDS
from tables.wording.games import LEVEL_NAMES

_UNSET: Final = ""  # not None, which is a value of some options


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


class RulesForm(forms.Form):
    """A form for any game's rules and table options, generated from their types.

    Each field is named by its option's path. A missing or empty field takes the preset's value, or else the default.
    Once the form is valid, `rules` and `options` hold every option as plain JSON values, ready for `engine.record`.
    """

    rules: dict[str, Any]
    options: dict[str, Any]

    def __init__(self, game: AnyGame, data: Mapping[str, Any] | None = None, prefix: str | None = None) -> None:
        super().__init__(data, prefix=prefix)
        self.game = game
        self._options = [
            *_options_of("rules", inspect.type_info(game.rules_type)),
            *_options_of("options", inspect.type_info(game.options_type)),
        ]
        presets = [_settings_of(game, preset) for preset in game.presets.values()]
        if len(presets) > 1:
            self.fields["preset"] = _preset_field(list(game.presets))
        for option in self._options:
            default, *others = (option.value_in(preset) for preset in presets)
            varies = any(other != default for other in others)
            self.fields[option.path] = _field_for(option, _UNSET if varies else default)
        self._headline = [name for name in (game.variant_option, "preset", "stake") if name in self.fields]
        self.order_fields(self._headline)

    @property
    def headline_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self._headline]

    @property
    def advanced_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self._headline]

    @property
    def has_advanced_errors(self) -> bool:
        """Tells a template to unfold the advanced fields."""
        return any(field.errors for field in self.advanced_fields)

    def clean(self) -> None:
        if self.errors:
            return
        preset = self.cleaned_data.get("preset") or next(iter(self.game.presets))
        settings = _settings_of(self.game, self.game.presets[preset])
        for option in self._options:
            if self._is_chosen(option.path):
                option.put(self.cleaned_data[option.path], settings)
        try:
            chosen = _settings_of(self.game, Preset(**settings))
        except Malformed as refusal:
            raise forms.ValidationError(wording.refusal_text(refusal), code=refusal.code) from None
        self.rules, self.options = chosen["rules"], chosen["options"]

    def _is_chosen(self, name: str) -> bool:
        return self[name].data not in (None, _UNSET)


class ChangeRulesForm(ChangesOnly, RulesForm):
    """Edits stored rules, which are passed as the game's only preset. An untouched option keeps its stored value."""

    @property
    def is_touched(self) -> bool:
        return any(map(self._is_chosen, self.fields))

    def _is_chosen(self, name: str) -> bool:
        return super()._is_chosen(name) and name in self.changed_data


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


def _options_of(part: Literal["rules", "options"], kind: inspect.Type, path: tuple[str, ...] = ()) -> Iterator[_Option]:
    if isinstance(kind, inspect.StructType):
        for field in kind.fields:
            yield from _options_of(part, field.type, (*path, field.encode_name))
    else:
        yield _Option(part, ".".join(path), kind)


def _preset_field(names: list[str]) -> forms.Field:
    summaries = (
        _("%(preset)s: %(summary)s") % {"preset": wording.preset_label(name), "summary": summary}
        for name in names
        if (summary := wording.preset_help(name))
    )
    return _radio_field(
        [(name, wording.preset_label(name)) for name in names],
        label=_("Preset"),
        help_text=" ".join(summaries),
        initial=names[0],
    )


def _field_for(option: _Option, initial: object) -> forms.Field:
    label, help_text = wording.option_label(option.path), wording.option_help(option.path)
    as_the_preset = _("As the preset")
    match option.type:
        case inspect.IntType(ge=int(lowest), le=int(highest)):
            message = _("Enter a whole number from %(lowest)d to %(highest)d.") % {"lowest": lowest, "highest": highest}
            return forms.IntegerField(
                min_value=lowest,
                max_value=highest,
                required=False,
                initial=initial,
                widget=forms.NumberInput(
                    {"inputmode": "numeric", "placeholder": as_the_preset if initial == _UNSET else initial}
                ),
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
                label=label,
                help_text=help_text,
            )
    # Booleans get radio buttons too. An unticked checkbox is not sent, so it would look like a missing field.
    choices = [(value, wording.value_label(option.path, value)) for value in _values_of(option.type)]
    if initial == _UNSET:
        choices.insert(0, (_UNSET, as_the_preset))
    return _radio_field(choices, initial=initial, label=label, help_text=help_text)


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


def _radio_field(choices: list[tuple[Any, str]], *, initial: object, label: str, help_text: str) -> forms.Field:
    values = {_form_value(value): value for value, _label in choices}
    return forms.TypedChoiceField(
        choices=[(_form_value(value), text) for value, text in choices],
        coerce=values.get,
        required=False,
        initial=_form_value(initial),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("Choose one of the options shown.")},
        label=label,
        help_text=help_text,
    )


def _form_value(value: object) -> str:
    return value if isinstance(value, str) else str(value).lower()
