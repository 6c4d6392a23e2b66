"""The part of a page that refreshes itself. What its readers share is built once, and a poll only compares digests.

config/server/polls.py is the other half: it takes these polls past most of Django's middleware.
"""

import hashlib
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Final, TypeVar, cast

from cachetools import TTLCache
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

FRESH_SECONDS: Final = 1
_LONGEST_REST_SECONDS: Final = 10
_REST_PER_SECOND_OF_WORK: Final = 10  # so that a huge tournament's page takes about a tenth of the server's time
_REBUILT_AFTER_SECONDS: Final = 30  # for what no stamp covers, such as a changed name

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., Any])


class PollRequest(ASGIRequest):
    """A poll that came by the short way. It may be answered from data that is a second or so old."""


def cheap(view: View) -> View:
    """Lets polls of this view take the short way. They get a user and a language, but no session, messages or CSRF."""
    view.takes_cheap_polls = True  # type: ignore[attr-defined]
    return view


def is_poll(request: HttpRequest) -> bool:
    return "HTTP_X_SHOWN" in request.META


def digest_of(*facts: object) -> str:
    return hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class LivePart:
    """For templates/site/live_part.html. It is replaced whole, so it must hold no field and nothing that unfolds."""

    digest: str
    html: Callable[[], SafeString]  # not called while the page has this digest

    @classmethod
    def rendered(cls, template: str, context: dict[str, Any]) -> "LivePart":
        """A part that is the same for every reader."""
        html = render_to_string(template, context)
        return cls(digest_of(html), lambda: html)

    def answer(self, request: HttpRequest) -> HttpResponse:
        if request.META.get("HTTP_X_SHOWN") == self.digest:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return HttpResponse(render_to_string("site/live_part.html", {"live": self, "url": request.get_full_path()}))


@dataclass
class _Copy:
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: object = None
    stamp: object = None
    built_at: float = float("-inf")
    checked_at: float = float("-inf")
    fresh_until: float = float("-inf")


_copies: TTLCache[Hashable, _Copy] = TTLCache(maxsize=512, ttl=60)
_copies_lock = threading.Lock()


def shared(request: HttpRequest, key: Hashable, build: Callable[[], T], stamp: Callable[[], object] = object) -> T:
    """This process's one copy of what `build` returns. Never modify it, and put the language in `key` if it has words.

    A `PollRequest` takes a recent copy as it is. Any other request gets one that is up to date. `stamp` is a cheap
    look at the data: while it returns the same, nothing is built. Those who ask together wait for one build.
    """
    asked_at = time.monotonic()
    with _copies_lock:
        copy = _copies[key] = _copies.get(key) or _Copy()

    def will_do() -> bool:
        return asked_at < (copy.fresh_until if isinstance(request, PollRequest) else copy.checked_at)

    if not will_do():
        connection.ensure_connection()  # now, or those who wait for the lock could be holding the whole pool
        with copy.lock:
            if not will_do():
                _refresh(copy, build, stamp)
    return cast(T, copy.value)


def _refresh(copy: _Copy, build: Callable[[], object], stamp: Callable[[], object]) -> None:
    started, cpu_before = time.monotonic(), time.thread_time()
    latest = stamp()
    if latest != copy.stamp or started > copy.built_at + _REBUILT_AFTER_SECONDS:
        copy.value, copy.stamp, copy.built_at = build(), latest, started
    rest = min(_REST_PER_SECOND_OF_WORK * (time.thread_time() - cpu_before), _LONGEST_REST_SECONDS)
    copy.checked_at, copy.fresh_until = started, time.monotonic() + max(rest, FRESH_SECONDS)
