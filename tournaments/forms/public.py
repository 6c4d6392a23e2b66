"""The forms for joining from outside the club, and for printing certificates."""

from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.clubs.forms import ApplicationForm, InvitationCodeForm
from accounts.clubs.models import Admission, Club
from accounts.common.errors import MAX_TYPED_LENGTH

DEFAULT_PLACES: Final = 3
MAX_PLACES: Final = 99


class JoinForm(forms.Form):
    """Has only the fields that this visitor needs for this club."""

    display_name = forms.CharField(
        label=_("Your name"),
        help_text=_("As the organisers and the other players know you."),
        max_length=MAX_TYPED_LENGTH,
    )
    note = ApplicationForm.base_fields["note"]
    invite_code = InvitationCodeForm.base_fields["code"]

    def __init__(self, club: Club, *args: Any, is_anonymous: bool, is_invited: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        must_apply = club.admission == Admission.APPROVAL and not is_invited
        needed = {
            "display_name": is_anonymous and not must_apply,
            "note": must_apply,
            "invite_code": club.admission == Admission.INVITATION and not is_invited,
        }
        self.fields = {name: field for name, field in self.fields.items() if needed[name]}


class CertificatesForm(forms.Form):
    players = forms.IntegerField(label=_("Top players"), min_value=0, max_value=MAX_PLACES)
    teams = forms.IntegerField(label=_("Top teams"), min_value=0, max_value=MAX_PLACES, required=False)
    issuer = forms.CharField(label=_("Awarded by"), max_length=40, required=False)
