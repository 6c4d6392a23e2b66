"""The forms of a score sheet and of the desk."""

import unicodedata
from collections.abc import Mapping
from typing import Any, Final

import regex
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.clubs.models import MAX_NOTE_LENGTH
from accounts.common.errors import MAX_TYPED_LENGTH
from accounts.models import User
from engine.tally import Question
from tournaments.cards import wording
from tournaments.cards.selectors import Sheet
from tournaments.models import Tournament
from tournaments.models.notice import MAX_REASON

_MOST_BUTTONS: Final = 5  # more answers than this make a menu
# A Chinese keyboard offers many dashes, and 一 looks like one more.
_SCORE: Final = regex.compile(r"(?:(?P<minus>[\p{Dash}一ー负]{1,2})|[+正])? *(?P<digits>[0-9]{1,9})(?:[.。]0*)? *分?")


class ScoreField(forms.Field):
    """A whole number, as people type it: full-width, with any kind of minus, or as in 负6分."""

    widget = forms.TextInput({"autocomplete": "off", "maxlength": 16, "enterkeyhint": "next"})

    def to_python(self, value: Any) -> int | None:
        if not (typed := unicodedata.normalize("NFKC", value or "").strip()):
            return None
        if not (number := _SCORE.fullmatch(typed)):
            raise forms.ValidationError(gettext("Type a whole number, such as 12 or -6."), "invalid")
        return int(number["digits"]) * (-1 if number["minus"] else 1)


class ScoresForm(forms.Form):
    """A round's totals. A button that confirms an entry sends the same fields, hidden."""

    def __init__(self, sheet: Sheet, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._names = [f"score_{seat}" for seat in range(len(sheet.players))]
        self.fields |= {name: ScoreField(label=label) for name, label in zip(self._names, sheet.names, strict=True)}

    @property
    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._names]

    @property
    def scores(self) -> list[int]:
        return [self.cleaned_data[name] for name in self._names]


class PlayerScoresForm(ScoresForm):
    def __init__(self, sheet: Sheet, *args: Any, **kwargs: Any) -> None:
        super().__init__(sheet, *args, **kwargs)
        self.fields["seat"] = forms.TypedChoiceField(
            label=_("Who are you?"), choices=list(enumerate(sheet.names)), coerce=int, widget=forms.RadioSelect
        )


class OrganiserScoresForm(ScoresForm):
    reason = forms.CharField(
        label=_("Reason (optional)"), help_text=_("Every player can read it."), max_length=MAX_REASON, required=False
    )
    # What the page showed: the result, and the ids of the players' entries.
    replaces = forms.JSONField(required=False)
    overrule = forms.RegexField(r"^[0-9]{1,18}( [0-9]{1,18})*$", required=False)


class HandForm(forms.Form):
    """One hand. Its fields are the engine's questions."""

    def __init__(self, sheet: Sheet, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {question.key: _answer_field(question, sheet.names) for question in sheet.questions}

    @property
    def answers(self) -> dict[str, str]:
        return {key: answer for key, answer in self.cleaned_data.items() if answer}


class HandNumberForm(forms.Form):
    number = forms.IntegerField(min_value=1)


class SwapForm(forms.Form):
    seating = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, people: Mapping[User, str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        users = {str(user.pk): user for user in people}
        choices = [("", _("Choose…")), *((user.pk, label) for user, label in people.items())]
        for name, label in (("one", _("This player")), ("other", _("Changes places with"))):
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=users.__getitem__)


class UndoForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)


class WalkInForm(forms.Form):
    name = forms.CharField(label=_("Walk-in’s name"), max_length=MAX_TYPED_LENGTH)
    note = forms.CharField(
        label=_("Remark (optional)"),
        help_text=_("Such as a department. It tells two people with one name apart."),
        max_length=MAX_NOTE_LENGTH,
        required=False,
    )

    def __init__(self, tournament: Tournament, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if teams := list(tournament.teams.order_by("pk").values_list("pk", "name")):
            choices = [("", _("No team")), *teams]
            self.fields["team_id"] = forms.TypedChoiceField(
                label=_("Team"), choices=choices, coerce=int, empty_value=None, required=False
            )


def _answer_field(question: Question, names: list[str]) -> forms.ChoiceField:
    """None is required here, because only the engine knows which answers a hand needs."""
    choices = [(str(choice), wording.answer_text(question, choice, names)) for choice in question.choices]
    is_menu = len(choices) > _MOST_BUTTONS
    return forms.ChoiceField(
        label=wording.question_text(question, names),
        help_text=wording.question_help(question),
        choices=[("", gettext("Choose…")), *choices] if is_menu and question.default is None else choices,
        initial=question.default,
        required=False,
        widget=forms.Select if is_menu else forms.RadioSelect,
    )
