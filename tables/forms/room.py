from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.models import Table
from tables.models.table import DEFAULT_CLOCK, DEFAULT_HANDS
from tables.wording.bots import LEVEL_NAMES


class RoomForm(forms.Form):
    """What a host chooses beside the rules."""

    hands = forms.TypedChoiceField(
        label=_("Hands"),
        choices=[(count, count) for count in (1, 3, 6, 9, 12, 24)],
        coerce=int,
        initial=DEFAULT_HANDS,
        widget=forms.RadioSelect,
    )
    clock = forms.TypedChoiceField(
        label=_("Seconds for a turn"),
        choices=[(seconds, seconds) for seconds in (15, 20, 30, 60, 120)],
        coerce=int,
        initial=DEFAULT_CLOCK,
        widget=forms.RadioSelect,
    )
    visibility = forms.ChoiceField(
        label=_("Who may join"),
        choices=[
            (Table.Visibility.UNLISTED, _("Those I invite")),
            (Table.Visibility.PUBLIC, _("Anyone in the lobby")),
        ],
        initial=Table.Visibility.UNLISTED,
        widget=forms.RadioSelect,
    )
    bot_level = forms.ChoiceField(
        label=_("Fill the other seats with bots"),
        choices=[("", pgettext_lazy("bots", "No")), *LEVEL_NAMES.items()],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
