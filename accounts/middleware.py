"""The middleware that finds each request's session and user."""

from http import HTTPStatus
from typing import Any

from django.contrib import auth
from django.contrib.auth import middleware as auth_middleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions import middleware
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts.common.prepared import Prepared
from accounts.common.views import forget_shown_secret
from accounts.models import User
from accounts.services import browsers


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's middleware, which also renews the session and forgets a secret once its page has been left.

    A request that has not read its session still makes no query.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.accessed and response.status_code < HTTPStatus.BAD_REQUEST:
            browsers.renew_if_due(request)
            if _is_whole_page(request, response):
                forget_shown_secret(request)
        return super().process_response(request, response)


class AuthenticationMiddleware(auth_middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        def load() -> User | AnonymousUser:
            user = user_of_session(request)
            if request.user is lazy:  # unless somebody has logged in or out meanwhile
                request.user = user  # each use of the lazy one costs time
            return user

        lazy: Any = SimpleLazyObject(load)
        request.user = lazy


def loaded_user(request: HttpRequest) -> User | None:
    """The request's user, if a view has loaded them. `isinstance` would load a lazy one, at the cost of two queries."""
    return user if type(user := vars(request).get("user")) is User else None


def user_of_session(request: HttpRequest) -> User | AnonymousUser:
    """Django's `get_user`, with a short cut for the usual case: an active user whose password has not changed."""
    session = request.session
    user = _active_user.first(int(session[auth.SESSION_KEY])) if auth.SESSION_KEY in session else None
    if user and constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
        return user
    return auth.get_user(request)


@Prepared
def _active_user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


def _is_whole_page(request: HttpRequest, response: HttpResponse) -> bool:
    """False for a redirect, and for a fragment that an open page has fetched."""
    is_html = response.status_code == HTTPStatus.OK and response.get("Content-Type", "").startswith("text/html")
    return is_html and "HX-Request" not in request.headers
