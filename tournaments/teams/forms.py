"""The organiser's forms. The rules are in the services; the fields here are named after their arguments."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.common.errors import MAX_TYPED_LENGTH
from tournaments.teams.selectors import Candidate


class PeopleForm(forms.Form):
    """Its template draws the tick boxes itself, because Django's widgets are slow for thousands."""

    users = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, candidates: list[Candidate], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._candidates = candidates
        self.fields["users"].choices = [(each.user_id, each.name) for each in candidates]  # type: ignore[attr-defined]

    def people(self) -> list[tuple[Candidate, bool]]:
        """Returns each candidate, and whether they are ticked: those first, and then those who have no team."""
        ticked = set(map(str, self["users"].value() or ()))
        rows = [(candidate, str(candidate.user_id) in ticked) for candidate in self._candidates]
        return sorted(rows, key=lambda row: (not row[1], row[0].team))


class TeamForm(PeopleForm):
    name = forms.CharField(label=_("Name of the team"), max_length=MAX_TYPED_LENGTH)


class ScoringForm(forms.Form):
    best = forms.IntegerField(
        label=_("How many of a team’s scores count"),
        help_text=_("Leave it empty to add up all the members. With 4, a team scores its best four."),
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": _("All of them")}),
    )
