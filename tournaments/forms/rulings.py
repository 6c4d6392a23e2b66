"""A form for each of an organiser's rulings. Each ends with a reason, which the players will read."""

from collections.abc import Iterable
from typing import Any, ClassVar, Final

from django import forms
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.clubs.selectors import members_of
from accounts.common.errors import Conflict
from accounts.models import User
from tables.models import Seat
from tables.snapshot import name_of
from tournaments import wording
from tournaments.models import Entry, Placement, RoundTable, Tournament
from tournaments.models.notice import MAX_REASON
from tournaments.selectors import lists
from tournaments.selectors.lists import WITH_A_PLACE
from tournaments.services import rounds, rulings

_CHOOSE: Final = ("", _("Choose…"))
_BOT: Final = "bot"


class RulingForm(forms.Form):
    """The base class of the rulings' forms. List a subclass in `forms.desk`."""

    title: ClassVar[StrOrPromise]
    effect: ClassVar[StrOrPromise]
    repeat_code: ClassVar[str] = ""  # the error code with which the service refuses a repeat

    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("Every player can read it."),
        max_length=MAX_REASON,
        widget=forms.TextInput({"list": "reasons", "autocomplete": "off"}),
    )

    def __init__(self, tournament: Tournament, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tournament = tournament
        self.fields = {**self.extra_fields(), **self.fields}

    @classmethod
    def title_at(cls, tournament: Tournament) -> StrOrPromise:
        return cls.title

    @property
    def heading(self) -> StrOrPromise:
        return self.title_at(self.tournament)

    @property
    def explanation(self) -> StrOrPromise:
        return self.effect

    def extra_fields(self) -> dict[str, forms.Field]:
        """Returns the fields that come before the reason."""
        return {}

    def submit(self, by: User) -> None:
        """Makes the ruling. A repeat counts as a success, because the first response may have been lost."""
        try:
            self.call_service(by)
        except Conflict as conflict:
            if conflict.code != self.repeat_code:
                raise

    def call_service(self, by: User) -> None:
        raise NotImplementedError

    def _player_field(self, people: Iterable[User]) -> forms.Field:
        return forms.TypedChoiceField(
            label=_("Which player"), choices=[_CHOOSE, *self._player_choices(people)], coerce=_user
        )

    def _player_choices(self, people: Iterable[User]) -> list[tuple[str, str]]:
        users = sorted(people, key=lambda user: user.pk)
        names = lists.names_of(self.tournament, users, for_staff=True)
        return [(str(user.pk), names[user.pk]) for user in users]

    def _candidates(self) -> QuerySet[User]:
        club = self.tournament.club
        people = members_of(club) if club else User.objects.filter(tournament_entries__tournament=self.tournament)
        cut = self.tournament.entries.exclude(cut_after=None)
        return people.filter(is_active=True).exclude(pk__in=cut.values("user"))

    def _entrants(self, **conditions: object) -> QuerySet[User]:
        return User.objects.filter(pk__in=self.tournament.entries.filter(**conditions).values("user"))

    def _table_choices(self, **conditions: object) -> list[tuple[str, str]]:
        tables = RoundTable.objects.filter(round__tournament=self.tournament, table__isnull=False, **conditions)
        latest_first = tables.select_related("round").order_by("-round__number", "number")
        return [(table.public_id, wording.table_name(table.round.number, table.number)) for table in latest_first]


class PauseForm(RulingForm):
    title = pgettext_lazy("ruling", "Pause")
    effect = _("Every clock stops, and the next round waits.")
    repeat_code = "already_paused"

    def call_service(self, by: User) -> None:
        rulings.pause(self.tournament.id, by, **self.cleaned_data)


class ResumeForm(RulingForm):
    title = pgettext_lazy("ruling", "Resume")
    effect = _("Play goes on, and each open turn gets its full time again.")
    repeat_code = "not_paused"

    def call_service(self, by: User) -> None:
        rulings.resume(self.tournament.id, by, **self.cleaned_data)


class AddTimeForm(RulingForm):
    title = _("Add time")
    effect = _("It goes to the turn being played. Before the start or between rounds, it makes the wait longer.")

    @property
    def explanation(self) -> StrOrPromise:
        if self.tournament.is_cards:
            return _("It goes to the round’s time limit.")
        if self.tournament.round_ends_at:
            return _("It goes to the turn being played. Time for everybody also goes to the round’s time limit.")
        return self.effect

    def extra_fields(self) -> dict[str, forms.Field]:
        lengths = [(60 * minutes, gettext("%(minutes)d min") % {"minutes": minutes}) for minutes in (1, 2, 5, 10)]
        tables = [("", gettext("Everybody")), *self._table_choices(table__finished_at=None)]
        return {
            "table_id": forms.ChoiceField(label=_("For whom"), choices=tables, required=False),
            "seconds": forms.TypedChoiceField(
                label=_("How long"), choices=lengths, coerce=int, initial=60, widget=forms.RadioSelect
            ),
        }

    def call_service(self, by: User) -> None:
        rulings.add_time(self.tournament.id, by, **self.cleaned_data)


class SubstituteForm(RulingForm):
    title = _("Substitute")
    effect = _("The newcomer takes over the seat and the hand in play. Whoever sat there is withdrawn.")

    def extra_fields(self) -> dict[str, forms.Field]:
        latest = self.tournament.round_number
        playing = Seat.objects.filter(table__in=rounds.still_playing(self.tournament))
        taken = list(
            playing.select_related("user", "table__round_table").order_by("table__round_table__number", "number")
        )
        names = lists.names_of(self.tournament, [seat.user for seat in taken if seat.user], for_staff=True)

        def label(seat: Seat) -> str:
            table = gettext("Table %(table)s") % {"table": seat.table.round_table.number}
            return f"{table} · {names[seat.user_id] if seat.user_id else name_of(seat)}"

        seats = [(f"{seat.table_id}:{seat.number}", label(seat)) for seat in taken]
        seated = Placement.objects.filter(
            round__tournament=self.tournament, round__number=latest, table__table__seats__user=F("user")
        )
        free = self._player_choices(self._candidates().exclude(pk__in=seated.values("user")))
        return {
            "seat": forms.ChoiceField(label=_("Who leaves"), choices=[_CHOOSE, *seats]),
            "user": forms.ChoiceField(label=_("Who takes over"), choices=[_CHOOSE, (_BOT, _("A bot")), *free]),
        }

    def call_service(self, by: User) -> None:
        chosen = self.cleaned_data
        table_id, seat = chosen["seat"].split(":")
        user = None if chosen["user"] == _BOT else _user(chosen["user"])
        rulings.substitute(
            self.tournament.id, by, table_id=table_id, seat=int(seat), user=user, reason=chosen["reason"]
        )


class VoidHandForm(RulingForm):
    title = _("Void a hand")
    effect = _("It is not played again, and scores 0, or the average in a duplicate tournament. This cannot be undone.")
    repeat_code = "already_voided"

    def extra_fields(self) -> dict[str, forms.Field]:
        return {
            "table_id": forms.ChoiceField(label=_("At which table"), choices=[_CHOOSE, *self._table_choices()]),
            "hand_number": forms.IntegerField(label=_("Which hand"), min_value=1),
        }

    def call_service(self, by: User) -> None:
        rulings.void_hand(self.tournament.id, by, **self.cleaned_data)


class CorrectScoreForm(RulingForm):
    title = _("Correct a score")
    effect = _("Seatings and cuts that have been made stay as they are.")

    def extra_fields(self) -> dict[str, forms.Field]:
        return {
            "user": self._player_field(self._entrants(ranked=True)),
            "amount": forms.IntegerField(label=_("Points to add"), help_text=_("A minus sign takes points away.")),
        }

    def call_service(self, by: User) -> None:
        rulings.correct_score(self.tournament.id, by, **self.cleaned_data)


class CheckInForm(RulingForm):
    title = _("Check players in")
    effect = _("After the start, they play from the next round on.")

    def extra_fields(self) -> dict[str, forms.Field]:
        # On submit, also accept those who are checked in: somebody may have checked in since the form was opened.
        everybody = self._candidates()
        missing = everybody.exclude(pk__in=self._entrants(status=Entry.Status.CHECKED_IN))
        choices = self._player_choices(everybody if self.is_bound else missing)
        return {
            "users": forms.MultipleChoiceField(
                label=_("Who is here"), choices=choices, widget=forms.CheckboxSelectMultiple
            )
        }

    @transaction.atomic
    def call_service(self, by: User) -> None:
        for user in User.objects.filter(pk__in=self.cleaned_data["users"]).order_by("pk"):
            rulings.check_in(self.tournament.id, by, user=user, reason=self.cleaned_data["reason"])


class WithdrawForm(RulingForm):
    title = _("Withdraw a player")
    effect = _(
        "Their score stands, and their seat is auto-played to the end of the round. Only an organiser can undo it."
    )

    def extra_fields(self) -> dict[str, forms.Field]:
        # On submit, also accept those who are withdrawn, so that a repeated request is not an invalid choice.
        still_in = self._entrants(status__in=[*WITH_A_PLACE, Entry.Status.WAITING, Entry.Status.DROPPED])
        return {"user": self._player_field(self._entrants() if self.is_bound else still_in)}

    def call_service(self, by: User) -> None:
        rulings.withdraw(self.tournament.id, by, **self.cleaned_data)


class CancelForm(RulingForm):
    title = _("Cancel the tournament")
    effect = _("Every table closes. This cannot be undone.")

    def extra_fields(self) -> dict[str, forms.Field]:
        if self.tournament.weekly and self.tournament.status == Tournament.Status.SCHEDULED:
            return {"end_series": forms.BooleanField(label=_("Cancel the following weeks too"), required=False)}
        return {}

    def call_service(self, by: User) -> None:
        if self.tournament.status != Tournament.Status.CANCELLED:
            rulings.cancel(self.tournament.id, by, **self.cleaned_data)


def _user(user_id: str) -> User:
    return User.objects.get(pk=user_id)
