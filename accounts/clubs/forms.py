"""The club forms. The rules are in the services; the fields here are named after their arguments."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.clubs import rosters
from accounts.clubs.models import Admission
from accounts.common.errors import MAX_TYPED_LENGTH
from accounts.common.forms import ChangesOnly

_CODE = {"autocapitalize": "characters", "autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Club name"), max_length=MAX_TYPED_LENGTH)
    description = forms.CharField(
        label=_("About the club (optional)"), required=False, widget=forms.Textarea({"rows": 3})
    )
    admission = forms.ChoiceField(
        label=_("Who may join"),
        help_text=_("Anyone can find a club that is open or by approval. An invitation always lets a person in."),
        choices=Admission.choices,
        initial=Admission.INVITATION,
        widget=forms.RadioSelect,
    )


class SettingsForm(ChangesOnly, ClubForm):
    season_start = forms.DateField(
        label=_("Start of the season (optional)"),
        help_text=_("The season table counts points from this day. Leave it empty to count them all."),
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )


class InvitationCodeForm(forms.Form):
    code = forms.CharField(label=_("Invitation code"), max_length=MAX_TYPED_LENGTH, widget=forms.TextInput(_CODE))


class SlipCodeForm(forms.Form):
    code = forms.CharField(label=_("The code on your slip"), max_length=MAX_TYPED_LENGTH, widget=forms.TextInput(_CODE))


class ApplicationForm(forms.Form):
    note = forms.CharField(label=_("Tell the organisers who you are (optional)"), required=False)


class AnnouncementForm(forms.Form):
    text = forms.CharField(label=_("New announcement"), widget=forms.Textarea({"rows": 3}))


class RosterForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a WeChat sign-up list, or names one to a line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "placeholder": "#接龙\n1. 张伟\n2. 王芳"}),
    )
    # No `accept`: with it, WeChat on Android greys out the very files that it names.
    file = forms.FileField(
        label=_("Or upload a file"),
        help_text=_("Excel, CSV or text, up to 2 MB and 5,000 rows."),
        required=False,
        allow_empty_file=True,
    )

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if not self.errors and bool(fields["text"].strip()) == bool(fields["file"]):
            raise forms.ValidationError(_("Either paste a list or choose a file."))
        return fields


class ReadingForm(forms.Form):
    """How to read a roster. It is the preview's query string, and the reader chooses whatever is missing."""

    name_column = forms.IntegerField(required=False, min_value=1, max_value=rosters.MAX_COLUMNS)
    remark_columns = forms.TypedMultipleChoiceField(
        required=False,
        coerce=int,
        choices=[(number, number) for number in range(rosters.MAX_COLUMNS + 1)],  # 0 stands for "none of them"
    )
    team_column = forms.IntegerField(required=False, min_value=0, max_value=rosters.MAX_COLUMNS)
    encoding = forms.ChoiceField(
        label=_("If the names look garbled, try another encoding"),
        required=False,
        choices=[("", _("Automatic")), *rosters.ENCODINGS.items()],
    )

    def choices_made(self) -> tuple[str, rosters.Columns]:
        """The encoding and the columns."""
        self.is_valid()
        name, remarks, team = map(self.cleaned_data.get, ("name_column", "remark_columns", "team_column"))
        picked = rosters.Columns(name, list(filter(None, remarks)) if remarks else None, team)
        return self.cleaned_data.get("encoding", ""), picked
