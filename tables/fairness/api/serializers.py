from typing import Any

from rest_framework import serializers

from tables.api.serializers import hex_field
from tables.live.seeds import Receipt


class RandomnessReceipt(serializers.Serializer[Any]):
    receipt = serializers.ChoiceField(
        [receipt.value for receipt in Receipt], help_text="What became of your randomness."
    )


class OpeningOffer(serializers.Serializer[Any]):
    ticket = hex_field("Opens one table.")
    commitment = hex_field("To that table's first deal.")
