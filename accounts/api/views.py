"""The routes under /api/v1/me/ that need no other app."""

from http import HTTPStatus
from typing import Any

from django.contrib.auth import SESSION_KEY, logout
from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import serializers
from accounts.api.authentication import OptionalAuthentication
from accounts.common.api import Body, PageOf, paged
from accounts.models import User
from accounts.selectors import user_of
from accounts.services import browsers, guests, logins, members, passwords, recovery, sockets, tokens
from accounts.services.sockets import LIFETIME_SECONDS


class EntranceView(APIView):
    """A way to get a token. It is open to all, whatever stale token or cookie they bring."""

    authentication_classes = [OptionalAuthentication]
    permission_classes = [AllowAny]
    serializer_class: type[Body]
    _device_name = ""

    def read(self) -> dict[str, Any]:
        fields = self.serializer_class.parse(self.request.data)
        self._device_name = fields.pop("device_name", "")
        return fields

    def admit(self, user: User, status: HTTPStatus = HTTPStatus.OK, **extra: str) -> Response:
        if status != HTTPStatus.CREATED:  # a new account takes over no guest
            logins.log_in_client(self.request, user)
        token = tokens.issue(user, self._device_name or self.request.headers.get("User-Agent", ""))
        body = {"token": token, "user": serializers.UserSerializer(user).data, **extra}
        return Response(body, status=status, headers={"Cache-Control": "no-store"})


class RegisterView(EntranceView):
    serializer_class = serializers.RegisterRequest

    @extend_schema(request=serializer_class, responses={201: serializers.AdmissionWithCodeSerializer})
    def post(self, request: Request) -> Response:
        """Signs up. Sent with a guest's token or cookie, it turns that guest into the member, history and all."""
        user, code = members.sign_up(request, **self.read())
        if request.session.get(SESSION_KEY) == str(user.pk):  # a guest's cookie, which the new password would end
            browsers.stay_logged_in(request, user)
        return self.admit(user, HTTPStatus.CREATED, recovery_code=code)


class LoginView(EntranceView):
    serializer_class = serializers.LoginRequest

    @extend_schema(request=serializer_class, responses=serializers.AdmissionSerializer)
    def post(self, request: Request) -> Response:
        """Gives this device a token of its own. Sent with a guest's token or cookie, it brings all that they have."""
        return self.admit(passwords.authenticate(request, **self.read()))


class GuestView(EntranceView):
    serializer_class = serializers.GuestRequest

    @extend_schema(request=serializer_class, responses={201: serializers.AdmissionSerializer})
    def post(self, request: Request) -> Response:
        """Makes a guest, who can play at once."""
        return self.admit(guests.create_guest(request, **self.read()), HTTPStatus.CREATED)


class RecoverView(EntranceView):
    serializer_class = serializers.RecoverRequest

    @extend_schema(request=serializer_class, responses=serializers.AdmissionWithCodeSerializer)
    def post(self, request: Request) -> Response:
        """Spends the recovery code on a new password, and logs out every device."""
        user, code = recovery.recover(request, **self.read())
        return self.admit(user, recovery_code=code)


class LogoutView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Ends the token or the session that came with the request, and no other."""
        if request.auth is None:
            logout(request)
        else:
            request.auth.delete()
        return Response(status=HTTPStatus.NO_CONTENT)


class TicketView(APIView):
    @extend_schema(request=None, responses=serializers.TicketSerializer)
    def post(self, request: Request) -> Response:
        """A ticket opens one socket, as `?ticket=`, for a client that cannot set headers."""
        if request.auth is None:
            credential = sockets.credential_of_session(user_of(request), request.session.session_key)
        else:
            credential = sockets.credential_of_token(request.auth)
        return Response({"ticket": sockets.issue_ticket(credential), "expires_in": LIFETIME_SECONDS})


class PasswordView(APIView):
    @extend_schema(request=serializers.PasswordChangeRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Changes the password, and logs out every device but this one."""
        user = user_of(request)
        passwords.change(request, user, **serializers.PasswordChangeRequest.parse(request.data), keeping=request.auth)
        if request.auth is None:
            browsers.stay_logged_in(request, user)
        return Response(status=HTTPStatus.NO_CONTENT)


class RecoveryCodeView(APIView):
    @extend_schema(request=serializers.ConfirmationRequest, responses=serializers.RecoveryCodeSerializer)
    def post(self, request: Request) -> Response:
        """Gives a new recovery code. The old one stops working."""
        code = recovery.renew_code(request, user_of(request), **serializers.ConfirmationRequest.parse(request.data))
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
