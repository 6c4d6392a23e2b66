"""A fast path for the polls of live pages.

An ordinary request makes two queries to load its user. That is too slow for hundreds of pages that poll every three
seconds. So polls skip most middleware (see `DIZHU_POLL_MIDDLEWARE`), and use cached logins, which are checked together
once a second.
"""

import threading
from functools import lru_cache
from importlib import import_module
from io import BytesIO
from typing import Any

from cachetools import TTLCache
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.handlers.exception import convert_exception_to_response
from django.db import close_old_connections
from django.http import HttpRequest
from django.middleware.gzip import GZipMiddleware
from django.urls import Resolver404, ResolverMatch, URLResolver, get_resolver
from django.utils.module_loading import import_string
from django_htmx.http import HttpResponseClientRefresh

from accounts.common import polls
from accounts.common.errors import Refused
from accounts.middleware import user_of_session
from accounts.models import User
from accounts.services import sockets
from accounts.services.sockets import Credential

Scope = dict[str, Any]

_logins: TTLCache[str, tuple[User, Credential]] = TTLCache(maxsize=10_000, ttl=300)
_logins_lock = threading.Lock()


class PollHandler:
    def __init__(self) -> None:
        handler: Any = GZipMiddleware(_call_view)  # safe from BREACH, because a live part contains no secret
        for name in reversed(settings.DIZHU_POLL_MIDDLEWARE):
            handler = import_string(name)(handler)
        self._handler = convert_exception_to_response(handler)

    def answer(self, scope: Scope, route: ResolverMatch) -> Any:
        request = polls.FastPollRequest(scope, BytesIO())
        request.resolver_match = route
        try:
            response: Any = self._handler(request)
        finally:
            close_old_connections()
        if response.content:
            response["Content-Length"] = len(response.content)
        return response


def route_of(path: str) -> ResolverMatch:
    """Django's `resolve`, which tries every pattern in turn. A crowd asks for the same few paths."""
    return _resolve(get_resolver(), path)


_resolve = lru_cache(maxsize=256)(URLResolver.resolve)


def fast_route(scope: Scope) -> ResolverMatch | None:
    """The route of a GET that has an X-Shown header, if its view is marked `allow_fast_polls`."""
    if scope["method"] != "GET" or not any(name == b"x-shown" for name, _value in scope["headers"]):
        return None
    try:
        route = route_of(scope["path"])
    except Resolver404:
        return None
    return route if hasattr(route.func, "allows_fast_polls") else None


def _call_view(request: Any) -> Any:
    request.get_host()  # refuses a host that is not allowed
    request.user = _user_of(request)
    view, args, kwargs = request.resolver_match
    try:
        return view(request, *args, **kwargs)
    except Refused:
        return HttpResponseClientRefresh()  # the reloaded page shows the reason


def _user_of(request: HttpRequest) -> User | AnonymousUser:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if not key.isalnum():
        return AnonymousUser()
    polls.cached_in_process(request, "logins", _forget_ended_logins)
    with _logins_lock:
        login = _logins.get(key)
    if login:
        return login[0]
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    user = user_of_session(request)
    if not isinstance(user, User):
        return AnonymousUser()
    with _logins_lock:
        _logins[key] = user, sockets.credential_of_session(user, key)
    return user


def _forget_ended_logins() -> None:
    with _logins_lock:
        known = [credential for _user, credential in _logins.values()]
    for ended in sockets.ended_credentials(known):
        with _logins_lock:
            _logins.pop(ended.session_key, None)
