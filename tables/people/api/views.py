from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.selectors import user_of
from tables.api.answers import Snapshot
from tables.people import selectors, services
from tables.people.api.serializers import (
    FriendsSerializer,
    InvitationAnswerRequest,
    RoomInvitationRequest,
    RoomInvitationSerializer,
    RoomInvitationsSerializer,
    TableMatesSerializer,
)
from tables.snapshot import snapshot


@extend_schema(tags=["friends"])
class PeopleRoutes(ViewSet):
    @extend_schema(responses=FriendsSerializer)
    def friends(self, request: Request) -> Response:
        """Your friends, and who of them is online."""
        return Response(FriendsSerializer({"results": selectors.friends_of(user_of(request)), "next": None}).data)

    @extend_schema(responses=TableMatesSerializer)
    def table_mates(self, request: Request) -> Response:
        """The last 20 people whom you have played with."""
        return Response(TableMatesSerializer({"results": selectors.table_mates(user_of(request)), "next": None}).data)

    @extend_schema(responses=RoomInvitationsSerializer)
    def invitations(self, request: Request) -> Response:
        """The invitations to rooms that you can still accept."""
        invitations = selectors.invitations_to(user_of(request))
        return Response(RoomInvitationsSerializer({"results": invitations, "next": None}).data)

    @extend_schema(request=RoomInvitationRequest, responses=RoomInvitationSerializer)
    def invite(self, request: Request) -> Response:
        """Invites a friend to a room."""
        fields = RoomInvitationRequest.parse(request.data)
        invitation = services.invite(user_of(request), int(fields["user"]), fields["table"])
        return Response(RoomInvitationSerializer(invitation).data)

    @extend_schema(request=InvitationAnswerRequest, responses={200: Snapshot})
    def accept(self, request: Request) -> Response:
        """Sits down in the room to which you are invited."""
        user, table_id = user_of(request), InvitationAnswerRequest.parse(request.data)["table"]
        return Response(snapshot(services.accept(user, table_id), user.pk))

    @extend_schema(request=InvitationAnswerRequest, responses={204: None})
    def decline(self, request: Request) -> Response:
        """Declines the invitations to a room. Their senders cannot invite you again for two minutes."""
        services.decline(user_of(request), InvitationAnswerRequest.parse(request.data)["table"])
        return Response(status=HTTPStatus.NO_CONTENT)
