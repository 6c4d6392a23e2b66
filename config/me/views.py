from http import HTTPStatus

from django.contrib.auth import logout
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.serializers import ConfirmationRequest, ProfileChangeRequest, UserSerializer
from accounts.sanctions.middleware import bar_on_session
from accounts.sanctions.selectors import Barred
from accounts.selectors import user_of
from accounts.services import members
from config.me import bots, deletion, export
from config.me.serializers import AccountDeletionRequest, AccountExportSerializer, MeSerializer
from tables.live import presence
from tables.services import seating


class MeView(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who you are, and where you sit."""
        user = user_of(request)
        presence.note_on_site([user.pk])
        tables = list(seating.tables_of(user).values_list("id", flat=True))
        for table_id in tables:
            presence.note(table_id, user.pk)
        return Response({**UserSerializer(user).data, "tables": tables})

    @extend_schema(request=ProfileChangeRequest, responses=MeSerializer)
    def post(self, request: Request) -> Response:
        """Changes your display name."""
        members.rename(user_of(request), **ProfileChangeRequest.parse(request.data))
        return self.get(request)


class BotView(APIView):
    @extend_schema(request=ConfirmationRequest, responses=UserSerializer)
    def post(self, request: Request) -> Response:
        """Marks this account as a bot's, for good. Only before its first hand."""
        user = user_of(request)
        bots.become_bot(request, user, **ConfirmationRequest.parse(request.data))
        return Response(UserSerializer(user).data)


class ExportView(APIView):
    def perform_authentication(self, request: Request) -> None:
        """A barred account's token or cookie is good for this route."""
        if sanction := bar_on_session(request._request):
            request.user, request.auth = sanction.user, None
        try:
            super().perform_authentication(request)
        except Barred as refusal:
            request.user, request.auth = refusal.user, None

    @extend_schema(responses=AccountExportSerializer)
    def get(self, request: Request) -> HttpResponse:
        """All that the site holds about you. It works while you are suspended or banned, too."""
        return export.download(request, user_of(request))


class DeleteView(APIView):
    @extend_schema(request=AccountDeletionRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes this account, for good. Others keep the hands that they played with it."""
        deletion.delete_own(request, user_of(request), **AccountDeletionRequest.parse(request.data))
        if request.auth is None:
            logout(request)
        return Response(status=HTTPStatus.NO_CONTENT)
