from functools import cached_property
from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.common.api import PageOf, paged
from accounts.selectors import user_of
from tables.chat import selectors, services
from tables.chat.api import serializers
from tables.chat.api.serializers import (
    ChatEntryRequest,
    ChatHistoryQuery,
    ChatLineSerializer,
    ChatMuteRequest,
    ChatMuteSerializer,
    ChatTermsSerializer,
    SayRequest,
)
from tables.chat.selectors import Place


@extend_schema(tags=["chat"])
class PlaceRoutes(ViewSet):
    """The chat of one table or one club lobby. The same routes serve both."""

    @cached_property
    def place(self) -> Place:
        user = user_of(self.request)
        if "table_id" in self.kwargs:
            return selectors.at_table(self.kwargs["table_id"], user)
        return selectors.in_lobby(self.kwargs["club_id"], user)

    @extend_schema(parameters=[ChatHistoryQuery], responses={200: PageOf(ChatLineSerializer)})
    def history(self, request: Request, **_: str) -> Response:
        """What has been said, newest first, without what the caller has muted or blocked."""
        lines = selectors.history(self.place)
        if after := ChatHistoryQuery.parse(request.query_params).get("after"):
            lines = lines.filter(pk__gt=after)
        return paged(request, lines, lambda page: list(map(serializers.show_line, page)), "pk" if after else "-pk")

    @extend_schema(request=SayRequest, responses={201: ChatLineSerializer})
    def say(self, request: Request, **_: str) -> Response:
        """Says a phrase, an emoji or typed text."""
        line = services.say(self.place, **SayRequest.parse(request.data))
        return Response(serializers.show_line(line), status=HTTPStatus.CREATED)

    @extend_schema(responses=ChatTermsSerializer)
    def terms(self, request: Request, **_: str) -> Response:
        """What the caller may say here just now, and what they have muted."""
        return Response(serializers.show_terms(self.place))

    @extend_schema(request=ChatEntryRequest, responses=ChatTermsSerializer)
    def enter(self, request: Request, table_id: str) -> Response:
        """Opens a private room's chat to a spectator who came late and knows the room's code."""
        services.enter_by_code(request, self.place, **ChatEntryRequest.parse(request.data))
        return Response(serializers.show_terms(selectors.at_table(table_id, self.place.user)))

    @extend_schema(request=ChatMuteRequest, responses=ChatMuteSerializer)
    def mute(self, request: Request, **_: str) -> Response:
        """Stops or resumes this table's chat for the caller."""
        setting = ChatMuteRequest.parse(request.data)
        services.set_mute(self.place.user, self.place.table_id, **setting)
        return Response(setting)


@extend_schema(tags=["chat"])
class SettingsRoutes(ViewSet):
    """The caller's own chat settings, which apply in every chat."""

    @extend_schema(responses=ChatMuteSerializer)
    def muted(self, request: Request) -> Response:
        """Whether the caller has muted all chat."""
        return Response({"on": selectors.has_muted(user_of(request), None)})

    @extend_schema(request=ChatMuteRequest, responses=ChatMuteSerializer)
    def mute(self, request: Request) -> Response:
        """Stops or resumes all chat for the caller."""
        setting = ChatMuteRequest.parse(request.data)
        services.set_mute(user_of(request), None, **setting)
        return Response(setting)
