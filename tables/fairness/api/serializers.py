from typing import Any

from rest_framework import serializers

from accounts.common.api import RequestBody
from tables.api.serializers import hex_field
from tables.live.seeds import Receipt


class RandomnessRequest(RequestBody):
    commitment = hex_field("The snapshot's `fairness.next.commitment`.")
    randomness = hex_field("32 random bytes, drawn afresh for each commitment.")


class RandomnessReceipt(serializers.Serializer[Any]):
    receipt = serializers.ChoiceField([receipt.value for receipt in Receipt])


class OpeningOffer(serializers.Serializer[Any]):
    ticket = hex_field("Opens one table.")
    commitment = hex_field("To that table's first deal.")
