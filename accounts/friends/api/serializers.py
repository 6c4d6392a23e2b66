from typing import Any

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from accounts.common.api import IdField, RequestBody
from accounts.friends.models import Relation


class PersonRequest(RequestBody):
    user = IdField(help_text="The other person’s id.")


class ChatBlockRequest(PersonRequest):
    pass


class RelationSerializer(serializers.Serializer[Any]):
    relation = serializers.ChoiceField(
        Relation.values, help_text="`asked`: you have sent them a request. `asking`: they have sent you one."
    )


class ReceivedRequestSerializer(serializers.Serializer[Any]):
    user = PersonSerializer(source="sender", help_text="Who asks.")
    created_at = serializers.DateTimeField(help_text="A request lapses 30 days after this.")


class SentRequestSerializer(ReceivedRequestSerializer):
    user = PersonSerializer(source="recipient", help_text="Who was asked.")


class ChatBlockSerializer(serializers.Serializer[Any]):
    user = serializers.CharField(source="blocked_id", help_text="The blocked person’s id.")
    name = serializers.CharField(source="blocked.display_name", help_text="Their display name.")
    created_at = serializers.DateTimeField(help_text="When you blocked them.")
