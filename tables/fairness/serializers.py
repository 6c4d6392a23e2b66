from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.site.bodies import Body
from tables.fairness.randomness import Receipt


def _hex(help_text: str, **options: Any) -> serializers.RegexField:
    wrong = dict.fromkeys(("invalid", "min_length", "max_length"), _("Give 64 hexadecimal digits, in lower case."))
    return serializers.RegexField(
        r"^[0-9a-f]{64}$", min_length=64, max_length=64, error_messages=wrong, help_text=help_text, **options
    )


class RandomnessRequest(Body):
    commitment = _hex("The snapshot's `fairness.next.commitment`.")
    randomness = _hex("32 random bytes, drawn afresh for each commitment.")


class RandomnessReceipt(serializers.Serializer[Any]):
    receipt = serializers.ChoiceField([receipt.value for receipt in Receipt])


class OpeningOffer(serializers.Serializer[Any]):
    ticket = _hex("Opens one table.")
    commitment = _hex("To that table's first deal.")


class OpeningRequest(Body):
    ticket = _hex("From an opening offer.")
    randomness = _hex("32 random bytes, drawn after the offer came.")
