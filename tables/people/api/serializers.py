from typing import Annotated, Any, Literal, TypeAlias, TypedDict

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from accounts.common.api import IdField, RequestBody, with_description, with_schema
from accounts.friends.api.serializers import RelationSerializer
from tables.people.models import Invitation
from tables.people.selectors import Status
from tables.wording import table_title

_TABLE_ID = r"^[A-Za-z0-9]{1,32}$"

_Person: TypeAlias = Annotated[dict[str, Any], with_schema("Person"), with_description("The other person.")]


class RoomInvitationRequest(RequestBody):
    user = IdField(help_text="A friend’s id.")
    table = serializers.RegexField(
        _TABLE_ID,
        default=None,
        allow_null=True,
        help_text="A room in which you sit. By default, your newest with a free seat, or else a new one.",
    )


class InvitationAnswerRequest(RequestBody):
    table = serializers.RegexField(_TABLE_ID, help_text="The invitation’s.")


class FriendSerializer(serializers.Serializer[Any]):
    user = PersonSerializer(help_text="The friend.")
    status = serializers.ChoiceField(Status.values, help_text="`playing`: online, and seated at a table in play.")


class FriendsSerializer(serializers.Serializer[Any]):
    results = FriendSerializer(many=True, help_text="Those who are online come first.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class TableMateSerializer(RelationSerializer):
    user = PersonSerializer(help_text="Somebody who sat at a table with you.")
    played_at = serializers.DateTimeField(help_text="When the latest such table opened.")


class TableMatesSerializer(serializers.Serializer[Any]):
    results = TableMateSerializer(many=True, help_text="Most recent first.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class RoomInvitationSerializer(serializers.Serializer[Any]):
    user = PersonSerializer(source="sender", help_text="Who invites.")
    table = serializers.CharField(source="table_id", help_text="The room’s id.")
    title = serializers.SerializerMethodField(help_text="What is played there, for a person to read.")
    sent_at = serializers.DateTimeField(help_text="It lapses 10 minutes after this.")

    def get_title(self, invitation: Invitation) -> str:
        return table_title(invitation.table.rules)


class RoomInvitationsSerializer(serializers.Serializer[Any]):
    results = RoomInvitationSerializer(many=True, help_text="Newest first.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class FriendRequestMessage(TypedDict):
    """With `?friends`: somebody asks to be your friend."""

    type: Literal["friend_request"]
    user: _Person


class InvitationMessage(TypedDict):
    """With `?friends`: a friend invites you to a room."""

    type: Literal["invitation"]
    user: _Person
    table: Annotated[str, with_description("The room’s id.")]


class InvitationDeclinedMessage(TypedDict):
    """With `?friends`: a friend declines your invitation."""

    type: Literal["invitation_declined"]
    user: _Person
    table: Annotated[str, with_description("The room’s id.")]
