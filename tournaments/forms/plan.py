"""The forms for creating and editing a tournament. The game's rules have their own form, in `tables.forms`."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import Any, Final
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.common.forms import ChangesOnly
from tables.models.table import DEFAULT_CLOCK, MAX_CLOCK, MAX_HANDS
from tournaments import wording
from tournaments.models import Tournament
from tournaments.models.tournament import DEFAULT_BREAK, DEFAULT_ROUNDS, MAX_BREAK, MAX_NAME, MAX_PLAYERS, MAX_ROUNDS
from tournaments.services import planning

_EVENING: Final = time(20)
_ADVANCED: Final = ("clock", "break_seconds", "min_players", "spares", "opponents")


class NaiveDateTimeField(forms.DateTimeField):
    """Returns a naive time. It is in the time zone chosen in the form, not in the site's."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        return moment.replace(tzinfo=None) if moment else None


def _next_evening() -> datetime:
    soonest = timezone.now().astimezone(ZoneInfo(planning.DEFAULT_ZONE)) + timedelta(minutes=30)
    return datetime.combine(soonest.date() + timedelta(days=soonest.time() > _EVENING), _EVENING)


def _zones() -> list[tuple[str, str]]:
    names = sorted(planning.time_zones(), key=lambda name: name != planning.DEFAULT_ZONE)
    return [(name, wording.full_zone_name(name)) for name in names]


def _number_field(label: StrOrPromise, most: int, *, least: int = 1, default: int | StrOrPromise) -> forms.IntegerField:
    """`default` is a number, or a placeholder text for a default that the service computes."""
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        required=False,
        initial=default if isinstance(default, int) else None,
        widget=forms.NumberInput({"inputmode": "numeric", "placeholder": default}),
    )


def _radio_field(
    label: StrOrPromise, choices: Sequence[tuple[str, StrOrPromise]], help_text: StrOrPromise
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, initial=choices[0][0], help_text=help_text, widget=forms.RadioSelect
    )


class PlanForm(forms.Form):
    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_NAME)
    starts_at = NaiveDateTimeField(
        label=pgettext_lazy("tournament", "Start"),
        initial=_next_evening,
        help_text=_("It starts by itself. Check-in opens half an hour earlier."),
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, initial=planning.DEFAULT_ZONE)
    weekly = forms.BooleanField(label=_("Repeat every week"), required=False)
    format = _radio_field(
        pgettext_lazy("tournament", "Format"),
        Tournament.FormatName.choices,
        _("Swiss: everybody plays every round. Knockout: a cut after each. Duplicate: the same deals at every table."),
    )
    rounds = _number_field(_("Rounds"), MAX_ROUNDS, default=DEFAULT_ROUNDS)
    hands_per_round = _number_field(_("Hands in a round"), MAX_HANDS, default=_("One per seat"))
    max_players = _number_field(_("Most players"), MAX_PLAYERS, default=_("No limit"))

    clock = _number_field(_("Seconds for a turn"), MAX_CLOCK, default=DEFAULT_CLOCK)
    break_seconds = _number_field(_("Seconds between rounds"), MAX_BREAK, least=0, default=DEFAULT_BREAK)
    min_players = _number_field(_("Fewest players, or it is cancelled"), MAX_PLAYERS, default=_("One table"))
    spares = forms.TypedChoiceField(
        label=_("Spare players"),
        choices=[("", _("As suits the format")), *Tournament.Spares.choices],
        initial="",
        required=False,
        empty_value=None,
        help_text=_(
            "Those left over when the tables are full. By default they get a bye in a Swiss, and sit with bots"
            " otherwise."
        ),
        widget=forms.RadioSelect,
    )
    opponents = _radio_field(_("Opponents"), Tournament.Opponents.choices, _("Bots only in a duplicate tournament."))

    @property
    def advanced_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _ADVANCED]

    @property
    def has_advanced_errors(self) -> bool:
        return any(field.errors for field in self.advanced_fields)

    def plan(self, rules: dict[str, Any], options: dict[str, Any]) -> planning.Plan:
        chosen = {name: self.cleaned_data[name] for name in PlanForm.base_fields if self.cleaned_data[name] is not None}
        return planning.Plan(rules=rules, options=options, **chosen)


class EditForm(ChangesOnly, PlanForm):
    this_week_only = forms.BooleanField(
        label=_("Change only this week"), help_text=_("The following weeks stay as they were."), required=False
    )

    def __init__(self, tournament: Tournament, data: Mapping[str, Any] | None) -> None:
        plan = planning.plan_of(tournament)
        super().__init__(data, initial={**vars(plan), "starts_at": plan.starts_at.replace(second=0, microsecond=0)})
        if not tournament.weekly:
            del self.fields["this_week_only"]

    def plan_changes(self) -> dict[str, Any]:
        """Returns only the changed fields, named as in `Plan`. An emptied field returns to its default."""
        chosen = {**self.cleaned_data, **vars(self.plan({}, {}))}
        return {name: chosen[name] for name in self.changes}
