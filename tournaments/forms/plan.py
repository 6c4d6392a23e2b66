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
from tournaments.models.tournament import (
    DEFAULT_BREAK,
    DEFAULT_ROUNDS,
    MAX_BREAK,
    MAX_DESCRIPTION,
    MAX_NAME,
    MAX_PLACE,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TIME_LIMIT,
)
from tournaments.services import planning

_EVENING: Final = time(20)
_ROUND_DATES: Final = {number: f"date_{number}" for number in range(2, MAX_ROUNDS + 1)}
_DATES: Final = (*_ROUND_DATES.values(), "final_date")
_FOLDED: Final = {
    "about": ("place", "description"),
    "final": ("final_stage", "finalists", "final_rounds", "carry_scores"),
    "timing": ("round_start", "time_limit", *_DATES),
    "advanced": ("clock", "break_seconds", "min_players", "spares", "opponents"),
}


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
    """The first choice is the default."""
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        initial=choices[0][0],
        required=False,
        empty_value=None,
        help_text=help_text,
        widget=forms.RadioSelect,
    )


class PlanForm(forms.Form):
    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_NAME)
    venue = _radio_field(_("Online or with real cards"), Tournament.Venue.choices, "")
    starts_at = NaiveDateTimeField(label=pgettext_lazy("tournament", "Start"), initial=_next_evening)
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

    place = forms.CharField(label=pgettext_lazy("tournament", "Place"), max_length=MAX_PLACE, required=False)
    description = forms.CharField(
        label=pgettext_lazy("tournament", "Description"),
        max_length=MAX_DESCRIPTION,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )

    final_stage = _radio_field(
        _("After these rounds"),
        [("", _("No final")), *Tournament.FinalName.choices],
        _("The best players go on. Everybody else keeps their place in the standings."),
    )
    finalists = _number_field(_("Finalists"), MAX_PLAYERS, default=_("Three tables"))
    final_rounds = _number_field(_("Rounds in the final"), MAX_ROUNDS, default=_("As needed"))
    carry_scores = forms.BooleanField(
        label=_("Carry scores into the final"), help_text=_("Otherwise every finalist starts from 0."), required=False
    )

    round_start = _radio_field(_("Rounds start"), Tournament.RoundStart.choices, "")
    time_limit = _number_field(_("Minutes for a round"), MAX_TIME_LIMIT, default=_("No limit"))
    final_date = NaiveDateTimeField(label=_("The final"), required=False)

    clock = _number_field(_("Seconds for a turn"), MAX_CLOCK, default=DEFAULT_CLOCK)
    break_seconds = _number_field(_("Seconds between rounds"), MAX_BREAK, least=0, default=DEFAULT_BREAK)
    min_players = _number_field(_("Fewest players, or it is cancelled"), MAX_PLAYERS, default=_("One table"))
    spares = _radio_field(
        _("Spare players"),
        [("", _("As suits the format")), *Tournament.Spares.choices],
        _(
            "Those left over when the tables are full. By default they get a bye in a Swiss, and sit with bots"
            " otherwise."
        ),
    )
    opponents = _radio_field(_("Opponents"), Tournament.Opponents.choices, _("Bots only in a duplicate tournament."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for number, name in _ROUND_DATES.items():
            self.fields[name] = NaiveDateTimeField(label=_("Round %(round)s") % {"round": number}, required=False)

    @property
    def date_fields(self) -> list[tuple[int, forms.BoundField]]:
        return [(number, self[name]) for number, name in _ROUND_DATES.items()]

    @property
    def unfolded(self) -> set[str]:
        """The sections that are shown open, because they hold an error, a final or a date."""
        return {section for section, names in _FOLDED.items() if any(map(self._stands_out, names))}

    def plan(self, rules: dict[str, Any], options: dict[str, Any]) -> planning.Plan:
        typed = {name: self.cleaned_data[name] for name in PlanForm.base_fields if name not in _DATES}
        chosen = {name: value for name, value in typed.items() if value is not None}
        return planning.Plan(rules=rules, options=options, round_dates=self._round_dates(), **chosen)

    def _stands_out(self, name: str) -> bool:
        return self.has_error(name) or (name in ("final_stage", *_DATES) and bool(self[name].value()))

    def _round_dates(self) -> list[datetime | None]:
        """Leaves out the dates that the page hides, because there is no such round."""
        typed = self.cleaned_data
        dates = [typed[_ROUND_DATES[number]] for number in range(2, (typed["rounds"] or DEFAULT_ROUNDS) + 1)]
        return [*dates, typed["final_date"]] if typed["final_stage"] else dates


class EditForm(ChangesOnly, PlanForm):
    this_week_only = forms.BooleanField(
        label=_("Change only this week"), help_text=_("The following weeks stay as they were."), required=False
    )

    def __init__(self, tournament: Tournament, data: Mapping[str, Any] | None) -> None:
        plan = planning.plan_of(tournament)
        dates = dict(zip(_DATES, plan.round_dates[: plan.rounds - 1], strict=False))
        final_date, *self._later_dates = plan.round_dates[plan.rounds - 1 :] or [None]
        start = plan.starts_at.replace(second=0, microsecond=0)
        super().__init__(data, initial={**vars(plan), **dates, "final_date": final_date, "starts_at": start})
        if not tournament.weekly:
            del self.fields["this_week_only"]

    def plan_changes(self) -> dict[str, Any]:
        """Returns only the changed fields, named as in `Plan`. An emptied field returns to its default."""
        plan = self.plan({}, {})
        chosen = {**self.cleaned_data, **vars(plan)}
        changes = {name: chosen[name] for name in self.changes if name not in _DATES}
        # Other rounds, or another final, move the final's date to another round.
        if self.changes.keys() & {*_DATES, "rounds", "final_stage"}:
            changes["round_dates"] = [*plan.round_dates, *(self._later_dates if plan.final_stage else ())]
        return changes
