from typing import Final

from django import forms

from accounts.friends import services

STEPS: Final = {
    "ask": services.ask,
    "accept": services.accept,
    "decline": services.decline,
    "withdraw": services.withdraw,
    "unfriend": services.unfriend,
    "block": services.block,
    "unblock": services.unblock,
}


class PersonForm(forms.Form):
    user = forms.IntegerField(min_value=1, max_value=10**18)


class RelationForm(PersonForm):
    step = forms.ChoiceField(choices=[(step, step) for step in STEPS])
