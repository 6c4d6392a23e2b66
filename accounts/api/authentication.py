"""How the API finds out who sent a request."""

from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest
from knox.auth import TokenAuthentication
from knox.models import AuthToken
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from accounts.sanctions.selectors import Barred
from accounts.sanctions.services import require_not_barred
from accounts.selectors import user_or_none


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    """knox's token authentication, which also tells a barred user about their sanction."""

    def __init__(self, *, allow_barred: bool = False) -> None:
        self._allow_barred = allow_barred

    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        # knox would crash on bytes that are not UTF-8, and PostgreSQL on a NUL.
        if not token.isalnum():
            raise AuthenticationFailed
        credentials: tuple[User, AuthToken] = super().authenticate_credentials(token)
        return credentials

    def validate_user(self, auth_token: AuthToken) -> tuple[User, AuthToken]:
        try:
            require_not_barred(auth_token.user)
        except Barred:
            if self._allow_barred:
                return auth_token.user, auth_token
            raise
        credentials: tuple[User, AuthToken] = super().validate_user(auth_token)
        return credentials

    def renew_token(self, auth_token: AuthToken) -> None:
        with suppress(DatabaseError):  # knox fails to save a token that has just been revoked
            super().renew_token(auth_token)


class OptionalAuthentication(BaseAuthentication):
    """Accepts a token or a session cookie, and treats an invalid one as no log-in.

    It does not check the CSRF token. So use it only on routes that need a JSON body, because another site cannot make
    a browser send one.
    """

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        token = token_of(request)
        user = token.user if token else user_or_none(request._request)
        return (user, None) if user else None


def token_of(request: HttpRequest) -> AuthToken | None:
    """The request's bearer token, or None if it has no valid one."""
    try:
        credentials = BearerAuthentication().authenticate(request)
    except (AuthenticationFailed, Barred):
        return None
    return credentials[1] if credentials else None
