from http import HTTPStatus
from typing import Any

from django.contrib.auth import SESSION_KEY, logout, update_session_auth_hash
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.api import serializers
from accounts.api.authentication import OptionalAuthentication
from accounts.models import User
from accounts.requests import user_of
from accounts.services import guests, members, passwords, recovery, tickets, tokens


class EntranceView(APIView):
    """A way to get a token. It is open to all, whatever stale token or cookie they bring."""

    authentication_classes = [OptionalAuthentication]
    permission_classes = [AllowAny]
    serializer_class: type[Serializer[None]]

    def read(self) -> dict[str, Any]:
        serializer = self.serializer_class(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def admit(self, user: User, status: HTTPStatus = HTTPStatus.OK, **extra: str) -> Response:
        body = {"token": tokens.issue(user), "user": serializers.UserSerializer(user).data, **extra}
        return Response(body, status=status, headers={"Cache-Control": "no-store"})


class RegisterView(EntranceView):
    serializer_class = serializers.RegisterSerializer

    def post(self, request: Request) -> Response:
        user, code = members.sign_up(request, **self.read())
        if request.session.get(SESSION_KEY) == str(user.pk):  # a guest's cookie, which the new password would end
            update_session_auth_hash(request, user)
        return self.admit(user, HTTPStatus.CREATED, recovery_code=code)


class LoginView(EntranceView):
    serializer_class = serializers.LoginSerializer

    def post(self, request: Request) -> Response:
        return self.admit(passwords.authenticate(request, **self.read()))


class GuestView(EntranceView):
    serializer_class = serializers.GuestSerializer

    def post(self, request: Request) -> Response:
        return self.admit(guests.create_guest(request, **self.read()), HTTPStatus.CREATED)


class RecoverView(EntranceView):
    serializer_class = serializers.RecoverSerializer

    def post(self, request: Request) -> Response:
        user, code = recovery.recover(request, **self.read())
        return self.admit(user, recovery_code=code)


class LogoutView(APIView):
    def post(self, request: Request) -> Response:
        """Ends the token or the session that came with the request, and no other."""
        if request.auth is None:
            logout(request)
        else:
            request.auth.delete()
        return Response(status=HTTPStatus.NO_CONTENT)


class TicketView(APIView):
    def post(self, request: Request) -> Response:
        return Response({"ticket": tickets.issue(user_of(request)), "expires_in": tickets.LIFETIME_SECONDS})
