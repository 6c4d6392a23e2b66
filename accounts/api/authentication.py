from contextlib import suppress

from django.db import DatabaseError
from django.http import HttpRequest
from knox.auth import TokenAuthentication
from knox.models import AuthToken
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from accounts.sanctions.selectors import Barred, require_admission
from accounts.selectors import visitor_of


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        # knox would crash on bytes that are not UTF-8, and PostgreSQL on a NUL.
        if not token.isalnum():
            raise AuthenticationFailed
        credentials: tuple[User, AuthToken] = super().authenticate_credentials(token)
        return credentials

    def validate_user(self, auth_token: AuthToken) -> tuple[User, AuthToken]:
        require_admission(auth_token.user)
        credentials: tuple[User, AuthToken] = super().validate_user(auth_token)
        return credentials

    def renew_token(self, auth_token: AuthToken) -> None:
        with suppress(DatabaseError):  # knox fails to save a token that has just been revoked
            super().renew_token(auth_token)


class OptionalAuthentication(BaseAuthentication):
    """Recognises a token or a cookie, and ignores a stale one.

    It asks for no CSRF token, so it suits only routes that need a JSON body, which no other site can make a
    browser send.
    """

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        user = _bearer_of(request) or visitor_of(request._request)
        return (user, None) if user else None


def _bearer_of(request: HttpRequest) -> User | None:
    """The owner of the request's token, or None if it has no valid one."""
    token = token_of(request)
    return token.user if token else None


def token_of(request: HttpRequest) -> AuthToken | None:
    try:
        credentials = BearerAuthentication().authenticate(request)
    except (AuthenticationFailed, Barred):
        return None
    return credentials[1] if credentials else None
