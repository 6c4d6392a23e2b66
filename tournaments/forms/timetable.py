"""The desk's forms for starting, adding, moving and ending rounds."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from tournaments import wording
from tournaments.forms.plan import NaiveDateTimeField
from tournaments.forms.rulings import RulingForm
from tournaments.models import Tournament
from tournaments.services import rulings, timetable


class _RoundForm(RulingForm):
    """Running the rounds is the organiser's ordinary work, so the reason is optional."""

    def __init__(self, tournament: Tournament, *args: Any, **kwargs: Any) -> None:
        super().__init__(tournament, *args, **kwargs)
        if not self.needs_reason():
            self.fields["reason"].required, self.fields["reason"].label = False, _("Reason (optional)")

    def needs_reason(self) -> bool:
        return False


class StartForm(_RoundForm):
    title = _("Start now")
    effect = _("The first round begins at once, with those who have checked in.")
    repeat_code = "already_started"

    def needs_reason(self) -> bool:
        return not self.tournament.opens_by_hand

    def call_service(self, by: User) -> None:
        rulings.start_now(self.tournament.id, by, **self.cleaned_data)


class NextRoundForm(_RoundForm):
    title = _("Open the next round")
    effect = _("It begins at once, with those who are checked in.")

    @classmethod
    def title_at(cls, tournament: Tournament) -> StrOrPromise:
        if tournament.round_number == tournament.round_count:
            return _("Finish the tournament")
        return _("Open the final") if tournament.round_number == tournament.qualifying_rounds else cls.title

    @property
    def explanation(self) -> StrOrPromise:
        if self.tournament.round_number == self.tournament.round_count:
            return _("The standings become final.")
        if self.tournament.round_number == self.tournament.qualifying_rounds:
            return wording.who_qualifies(self.tournament)
        return self.effect

    def call_service(self, by: User) -> None:
        timetable.next_round(self.tournament.id, by, **self.cleaned_data)


class AddRoundForm(_RoundForm):
    title = _("Add a round")

    @property
    def explanation(self) -> StrOrPromise:
        tournament = self.tournament
        if tournament.is_in_final:
            return _("The final will have %(count)d rounds.") % {"count": tournament.final_rounds + 1}
        if tournament.final:
            return _("There will be %(count)d rounds before the final.") % {"count": tournament.qualifying_rounds + 1}
        return _("The tournament will have %(count)d rounds.") % {"count": tournament.round_count + 1}

    def call_service(self, by: User) -> None:
        timetable.add_round(self.tournament.id, by, **self.cleaned_data)


class EndEarlyForm(_RoundForm):
    title = _("End after this round")
    effect = _("This round is played to its end, and then the standings are final.")
    repeat_code = "already_last_round"

    @classmethod
    def title_at(cls, tournament: Tournament) -> StrOrPromise:
        return _("End early") if tournament.is_between_rounds else cls.title

    @property
    def explanation(self) -> StrOrPromise:
        if "play_final" in self.fields:
            return _("No more qualifying rounds are played after this one.")
        if self.tournament.final and not self.tournament.is_in_final:
            return _("The final is not played, and the standings after this round are final.")
        if self.tournament.is_between_rounds:
            return _("No more rounds are played, and the standings become final. This cannot be undone.")
        return self.effect

    def extra_fields(self) -> dict[str, forms.Field]:
        if self.tournament.final and self.tournament.round_number < self.tournament.qualifying_rounds:
            return {
                "play_final": forms.TypedChoiceField(
                    label=_("After that"),
                    choices=[("final", _("Play the final")), ("end", _("End without a final"))],
                    coerce=lambda choice: choice == "final",
                    initial="final",
                    widget=forms.RadioSelect,
                )
            }
        return {}

    def call_service(self, by: User) -> None:
        timetable.end_early(self.tournament.id, by, **self.cleaned_data)


class MoveRoundForm(_RoundForm):
    title = _("Set a round’s date")
    effect = _("The round waits for that time, and the rounds without a date follow it.")

    def extra_fields(self) -> dict[str, forms.Field]:
        tournament, choices = self.tournament, []
        for number in range(tournament.round_number + 1, tournament.round_count + 1):
            name, date = wording.round_name(tournament, number), tournament.date_of(number)
            choices.append((number, f"{name} · {wording.date_text(date, tournament)}" if date else name))
        return {
            "number": forms.TypedChoiceField(label=_("Which round"), choices=choices, coerce=int),
            "starts_at": NaiveDateTimeField(label=_("New date"), help_text=wording.zone_name(tournament.time_zone)),
        }

    def call_service(self, by: User) -> None:
        timetable.move_round(self.tournament.id, by, **self.cleaned_data)
