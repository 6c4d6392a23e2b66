from collections.abc import Callable
from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.common.api import PageOf, paged
from accounts.friends import selectors, services
from accounts.friends.api.serializers import (
    ChatBlockRequest,
    ChatBlockSerializer,
    PersonRequest,
    ReceivedRequestSerializer,
    RelationSerializer,
    SentRequestSerializer,
)
from accounts.models import User
from accounts.selectors import user_of

_changes_relation = extend_schema(request=PersonRequest, responses=RelationSerializer)


@extend_schema(tags=["friends"])
class FriendRoutes(ViewSet):
    @extend_schema(responses=RelationSerializer)
    def relation(self, request: Request, user_id: str) -> Response:
        """What a person is to you."""
        return Response({"relation": selectors.relation(user_of(request), int(user_id))})

    @extend_schema(responses={200: PageOf(ReceivedRequestSerializer)})
    def received(self, request: Request) -> Response:
        """The friend requests that you have yet to answer, newest first."""
        requests = selectors.requests_to(user_of(request))
        return paged(request, requests, ReceivedRequestSerializer(many=True).to_representation, "-pk")

    @extend_schema(responses={200: PageOf(SentRequestSerializer)})
    def sent(self, request: Request) -> Response:
        """Your requests that have not been accepted, newest first."""
        requests = selectors.requests_from(user_of(request))
        return paged(request, requests, SentRequestSerializer(many=True).to_representation, "-pk")

    @_changes_relation
    def ask(self, request: Request) -> Response:
        """Asks a person to be your friend. If they have asked you already, you are friends at once."""
        return _change(request, services.ask)

    @_changes_relation
    def accept(self, request: Request) -> Response:
        """Accepts a person's request."""
        return _change(request, services.accept)

    @_changes_relation
    def decline(self, request: Request) -> Response:
        """Declines a person's request. They are not told."""
        return _change(request, services.decline)

    @_changes_relation
    def withdraw(self, request: Request) -> Response:
        """Takes back your request to a person."""
        return _change(request, services.withdraw)

    @_changes_relation
    def unfriend(self, request: Request) -> Response:
        """Ends a friendship, for both."""
        return _change(request, services.unfriend)


@extend_schema(tags=["chat"])
class BlockRoutes(ViewSet):
    @extend_schema(responses={200: PageOf(ChatBlockSerializer)})
    def blocks(self, request: Request) -> Response:
        """The people whom the caller has blocked."""
        blocks = selectors.blocks_of(user_of(request))
        return paged(request, blocks, ChatBlockSerializer(many=True).to_representation)

    @extend_schema(request=ChatBlockRequest, responses=ChatBlockSerializer)
    def block(self, request: Request) -> Response:
        """Hides a person's chat and requests, unfriends them, and parts you in quick match. They are not told."""
        other = ChatBlockRequest.parse(request.data)["user"]
        return Response(ChatBlockSerializer(services.block(user_of(request), int(other))).data)

    @extend_schema(request=ChatBlockRequest, responses={204: None})
    def unblock(self, request: Request) -> Response:
        """Lifts a block."""
        services.unblock(user_of(request), int(ChatBlockRequest.parse(request.data)["user"]))
        return Response(status=HTTPStatus.NO_CONTENT)


def _change(request: Request, service: Callable[[User, int], None]) -> Response:
    user, other_id = user_of(request), int(PersonRequest.parse(request.data)["user"])
    service(user, other_id)
    return Response({"relation": selectors.relation(user, other_id)})
