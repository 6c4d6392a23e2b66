"""Answering HTTP requests, each in a thread of its lane.

Django's own ASGI handler gives each request a new thread and database connection, without limit, and goes back to the
event loop for each middleware. This one runs the whole request in one thread.
"""

import random
import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any, Final

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import ResolverMatch
from django.utils import translation

from accounts.common import error_views
from accounts.common.error_views import is_api
from accounts.common.middleware import client_language, page_language
from config.server import lanes, polls
from config.server.lanes import Abandoned, Lane, Overloaded
from tables.live import lag

Scope = dict[str, Any]

_RETRY_SECONDS: Final = (3, 10)  # drawn at random, so that those who were turned away do not come back together
_MOVE: Final = re.compile(r"/api/v1/tables/\w+/(actions|auto-play)/")
_TABLE_READ: Final = re.compile(r"/api/v1/tables/\w+/(hints/|legal/)?")
_CHECK: Final = re.compile(r"/api/v1/tables/\w+/check/")
_ASKS_WECHAT: Final = re.compile(r"/accounts/wechat/callback/|/api/v1/(auth/wechat|me/wechat/(link|confirm))/")


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._polls = polls.PollHandler()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with await self.read_body(receive) as body:
                lane, work = self._plan(scope, body)
                with lag.handling_move() if lane is lanes.MOVES else nullcontext():
                    response = await lane.run(work, hung_up=receive)
        except (RequestAborted, Abandoned):
            return
        except Overloaded:
            response = _turn_away(scope)
        await self.send_response(response, send)

    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = polls.route_of(request.path_info)
        return request.resolver_match

    def _plan(self, scope: Scope, body: IO[bytes]) -> tuple[Lane, Callable[[], HttpResponseBase]]:
        if route := polls.fast_route(scope):
            return lanes.POLLS, partial(self._polls.answer, scope, route)
        return lane_of(scope["method"], scope["path"]), partial(self._answer, scope, body)

    def _answer(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, error_response = self.create_request(scope, body)
            response: Any = self.get_response(request) if request else error_response
        except Exception:  # even the error page failed
            close_old_connections()
            raise
        response.close()  # gives this thread's connection back to the pool
        return response  # type: ignore[no-any-return]


def lane_of(method: str, path: str) -> Lane:
    if path.startswith(settings.STATIC_URL):
        return lanes.FILES
    if path in ("/healthz", "/metrics"):
        return lanes.HEALTH
    if _MOVE.fullmatch(path):
        return lanes.MOVES
    if _ASKS_WECHAT.fullmatch(path):
        return lanes.WECHAT
    return lanes.TABLES if (_TABLE_READ if method == "GET" else _CHECK).fullmatch(path) else lanes.PAGES


def _turn_away(scope: Scope) -> HttpResponse:
    request = ASGIRequest({**scope, "query_string": b""}, BytesIO())
    language = client_language(request) if is_api(request) else page_language(request)
    prepared = _overloaded_response("/api/" if is_api(request) else "/", language)
    seconds = str(random.randint(*_RETRY_SECONDS))
    headers = {**prepared.headers, "Cache-Control": "no-store", "Retry-After": seconds}
    if request.method == "GET" and not is_api(request):
        headers["Refresh"] = seconds  # the browser tries again by itself
    response = HttpResponse(prepared.content, status=prepared.status_code, headers=headers)
    # No middleware has run. Without these headers, a client on another origin could not read when to retry.
    CorsMiddleware(lambda _request: response).add_response_headers(request, response)
    return response


@cache
def _overloaded_response(path: str, language: str) -> HttpResponse:
    """Rendered only once, because the event loop does it just when it has no time to spare."""
    request, status = HttpRequest(), HTTPStatus.SERVICE_UNAVAILABLE
    request.path_info = path
    with translation.override(language):
        return error_views.respond_bare(request, status, error_views.error_for(status))
