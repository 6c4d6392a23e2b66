from http import HTTPStatus
from typing import Any

from django.contrib.auth import SESSION_KEY, logout
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import serializers
from accounts.api.authentication import BearerAuthentication, OptionalAuthentication
from accounts.avatars import list_avatars
from accounts.common.api import PageOf, RequestBody, paged
from accounts.models import User
from accounts.sanctions.selectors import Barred, sanction_barring_session
from accounts.selectors import user_of
from accounts.services import browsers, deletion, guests, logins, members, passwords, recovery, sockets, tokens
from accounts.signals import collect, me_requested


class PublicView(APIView):
    """A route that is open to everyone. It ignores an invalid token or cookie."""

    authentication_classes = [OptionalAuthentication]
    permission_classes = [AllowAny]
    serializer_class: type[RequestBody]
    _device_name = ""
    _merge_slip_account = False

    def read(self) -> dict[str, Any]:
        """Validates the body. Keeps the fields that `admit` needs, and returns the rest as a service's arguments."""
        fields = self.serializer_class.parse(self.request.data)
        self._device_name = fields.pop("device_name", "")
        self._merge_slip_account = fields.pop("merge_slip_account", False)
        return fields

    def admit(self, user: User, status: HTTPStatus = HTTPStatus.OK, **extra: str) -> Response:
        """Logs the user in, and answers with a new token."""
        if status != HTTPStatus.CREATED:  # a guest is never merged into a new account
            logins.log_in_client(self.request, user, merge_slip_account=self._merge_slip_account)
        token = tokens.issue(user, self._device_name or self.request.headers.get("User-Agent", ""))
        body = {"token": token, "user": serializers.UserSerializer(user).data, **extra}
        return Response(body, status=status, headers={"Cache-Control": "no-store"})


class _OpenToBarredView(APIView):
    """A route that also accepts the token or the cookie of a suspended or banned user."""

    def perform_authentication(self, request: Request) -> None:
        if sanction := sanction_barring_session(request._request):
            SessionAuthentication().enforce_csrf(request)
            request.user, request.auth = sanction.user, None
            return
        try:
            super().perform_authentication(request)
        except Barred:
            request.user, request.auth = BearerAuthentication(allow_barred=True).authenticate(request)


class RegisterView(PublicView):
    serializer_class = serializers.RegisterRequest

    @extend_schema(request=serializer_class, responses={201: serializers.AdmissionWithCodeSerializer})
    def post(self, request: Request) -> Response:
        """Signs up. If a guest's token or cookie is sent, that guest becomes the member and keeps their history."""
        user, code = members.sign_up(request, **self.read())
        if request.session.get(SESSION_KEY) == str(user.pk):  # the new password would end the guest's session
            browsers.stay_logged_in(request, user)
        return self.admit(user, HTTPStatus.CREATED, recovery_code=code)


class LoginView(PublicView):
    serializer_class = serializers.LoginRequest

    @extend_schema(request=serializer_class, responses=serializers.AdmissionSerializer)
    def post(self, request: Request) -> Response:
        """Issues a token for this device. If a guest's token or cookie is sent, that guest is merged in."""
        return self.admit(passwords.authenticate(request, **self.read()))


class GuestView(PublicView):
    serializer_class = serializers.GuestRequest

    @extend_schema(request=serializer_class, responses={201: serializers.AdmissionSerializer})
    def post(self, request: Request) -> Response:
        """Creates a guest, who can play at once."""
        return self.admit(guests.create_guest(request, **self.read()), HTTPStatus.CREATED)


class RecoverView(PublicView):
    serializer_class = serializers.RecoverRequest

    @extend_schema(request=serializer_class, responses=serializers.AdmissionWithCodeSerializer)
    def post(self, request: Request) -> Response:
        """Uses the recovery code to set a new password, and logs out every device."""
        user, code = recovery.recover(request, **self.read())
        return self.admit(user, recovery_code=code)


class LogoutView(_OpenToBarredView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Ends the token or the session that came with the request. It works if you are suspended or banned."""
        if request.auth is None:
            logout(request)
        else:
            request.auth.delete()
        return Response(status=HTTPStatus.NO_CONTENT)


class TicketView(APIView):
    @extend_schema(request=None, responses=serializers.TicketSerializer)
    def post(self, request: Request) -> Response:
        """Issues a ticket that opens one socket. A client that cannot set headers passes it as `?ticket=`."""
        if request.auth is None:
            credential = sockets.credential_of_session(user_of(request), request.session.session_key)
        else:
            credential = sockets.credential_of_token(request.auth)
        return Response({"ticket": sockets.issue_ticket(credential), "expires_in": sockets.TICKET_SECONDS})


class AvatarsView(PublicView):
    @extend_schema(responses=serializers.AvatarListSerializer)
    def get(self, request: Request) -> Response:
        """The avatars that a player can choose."""
        return Response({"results": list_avatars(), "next": None})


class MeView(APIView):
    @extend_schema(responses=serializers.MeSerializer)
    def get(self, request: Request) -> Response:
        """Your account, and the tables that you sit at."""
        user = user_of(request)
        return Response({**serializers.UserSerializer(user).data, **collect(me_requested, user)})

    @extend_schema(request=serializers.ProfileChangeRequest, responses=serializers.MeSerializer)
    def post(self, request: Request) -> Response:
        """Changes your display name or your avatar."""
        user, changes = user_of(request), serializers.ProfileChangeRequest.parse(request.data)
        if "display_name" in changes:
            members.rename(user, changes["display_name"])
        if "avatar" in changes:
            members.choose_avatar(user, changes["avatar"])
        return self.get(request)


class PasswordView(APIView):
    @extend_schema(request=serializers.PasswordChangeRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Changes the password, and logs out every device but this one."""
        user = user_of(request)
        passwords.change(request, user, **serializers.PasswordChangeRequest.read(request), keeping=request.auth)
        if request.auth is None:
            browsers.stay_logged_in(request, user)
        return Response(status=HTTPStatus.NO_CONTENT)


class RecoveryCodeView(APIView):
    @extend_schema(request=serializers.ConfirmationRequest, responses=serializers.RecoveryCodeSerializer)
    def post(self, request: Request) -> Response:
        """Issues a new recovery code. The old one stops working."""
        code = recovery.renew_code(request, user_of(request), **serializers.ConfirmationRequest.read(request))
        return Response({"recovery_code": code}, headers={"Cache-Control": "no-store"})


class TokensView(APIView):
    @extend_schema(responses={200: PageOf(serializers.TokenSerializer)})
    def get(self, request: Request) -> Response:
        """The devices that hold a token, newest first."""

        def show(page: list[AuthToken]) -> object:
            return [{**tokens.summary(token)._asdict(), "current": token == request.auth} for token in page]

        return paged(request, tokens.held_by(user_of(request)), show, "-created")


class RevokeTokenView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, token_id: str) -> Response:
        """Logs a device out, and closes its sockets."""
        tokens.revoke(user_of(request), token_id)
        return Response(status=HTTPStatus.NO_CONTENT)


class BotView(APIView):
    @extend_schema(request=serializers.ConfirmationRequest, responses=serializers.UserSerializer)
    def post(self, request: Request) -> Response:
        """Marks this account as a bot. This is possible only before its first hand, and cannot be undone."""
        user = user_of(request)
        members.become_bot(request, user, **serializers.ConfirmationRequest.read(request))
        return Response(serializers.UserSerializer(user).data)


class ExportView(_OpenToBarredView):
    @extend_schema(responses=serializers.AccountExportSerializer)
    def get(self, request: Request) -> HttpResponse:
        """Everything that the site stores about you. It works if you are suspended or banned."""
        return members.export_data(request, user_of(request))


class DeleteView(APIView):
    @extend_schema(request=serializers.AccountDeletionRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes this account permanently. Other players keep the hands that they played with it."""
        deletion.delete_own(request, user_of(request), **serializers.AccountDeletionRequest.parse(request.data))
        if request.auth is None:
            logout(request)
        return Response(status=HTTPStatus.NO_CONTENT)
