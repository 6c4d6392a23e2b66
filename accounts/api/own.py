"""The routes under /api/v1/me/ that need no other app."""

from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import serializers
from accounts.requests import user_of
from accounts.services import browsers, passwords, recovery, tokens
from accounts.site.paging import PageOf, paged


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
