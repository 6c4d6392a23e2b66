from datetime import timedelta
from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.clubs.selectors import tell_apart
from accounts.models import MAX_REASON, Sanction, User
from tables.models import Table
from tables.moderation import selectors
from tables.moderation.models import MAX_COMMENT, Report

_DURATIONS_IN_HOURS: Final = {
    "1": _("1 hour"),
    "24": _("1 day"),
    "168": _("7 days"),
    "720": _("30 days"),
    "": _("Until lifted"),
}


class ReportForm(forms.Form):
    user = forms.ChoiceField(label=_("Whom are you reporting?"), widget=forms.RadioSelect)
    reason = forms.ChoiceField(label=_("What for?"), choices=Report.Reason.choices, widget=forms.RadioSelect)
    deal_number = forms.TypedChoiceField(label=_("In which hand?"), coerce=int, empty_value=None, required=False)
    comment = forms.CharField(
        label=_("What happened? (optional)"), max_length=MAX_COMMENT, required=False, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, *args: Any, table: Table, reporter: User, **options: Any) -> None:
        super().__init__(*args, **options)
        self.people = list(tell_apart(selectors.people_at(table, reporter), table.club, for_staff=False).items())
        self._set_choices("user", self.people)
        deals = table.hands.order_by("-deal_number").values_list("deal_number", "number", "counts")
        if hands := [(deal, _hand_name(number, counts=counts)) for deal, number, counts in deals]:
            self._set_choices("deal_number", hands)
        else:
            del self.fields["deal_number"]

    def _set_choices(self, name: str, choices: list[tuple[int, str]]) -> None:
        field = self.fields[name]
        if isinstance(field, forms.ChoiceField):
            field.choices = choices


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(label=_("Sanction"), choices=Sanction.Kind.choices, widget=forms.RadioSelect)
    lasting = forms.TypedChoiceField(
        label=_("For how long?"),
        choices=list(_DURATIONS_IN_HOURS.items()),
        coerce=lambda hours: timedelta(hours=int(hours)),
        empty_value=None,
        required=False,
        initial="24",
        widget=forms.RadioSelect,
    )
    reason = forms.CharField(label=_("Reason, which they will see"), max_length=MAX_REASON)
    display_name = forms.CharField(
        label=_("New name, for a rename"), help_text=_("Leave it empty for a neutral one."), required=False
    )


class VerdictForm(forms.Form):
    status = forms.TypedChoiceField(
        choices=[(status, status) for status in (Report.Status.UPHELD, Report.Status.DISMISSED)], coerce=Report.Status
    )


def _hand_name(number: int, *, counts: bool) -> str:
    wording = _("Hand %(number)s") if counts else _("Hand %(number)s, dealt again")
    return wording % {"number": number}
