"""The part of a page that refreshes itself by polling.

A poll sends the digest of what the page shows, and gets 204 if that is still current. The data that all readers share
is cached in each process. config/server/polls.py makes these *fast polls* skip most of Django's middleware.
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
_MAX_FRESH_SECONDS: Final = 10
_FRESH_PER_CPU_SECOND: Final = 10  # so that rebuilding a huge tournament's page takes a tenth of the CPU at most
_MAX_AGE_SECONDS: Final = 30  # catches changes that `stamp` does not show, such as a new display name

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., Any])


class FastPollRequest(ASGIRequest):
    """A fast poll. It may be answered from cached data that is a few seconds old."""


def allow_fast_polls(view: View) -> View:
    """Allows fast polls of this view. They have a user and a language, but no session, messages or CSRF token."""
    view.allows_fast_polls = True  # type: ignore[attr-defined]
    return view


def is_poll(request: HttpRequest) -> bool:
    return "HTTP_X_SHOWN" in request.META


def digest_of(*facts: object) -> str:
    return hashlib.sha256("\n".join(map(str, facts)).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class LivePart:
    """The context of templates/site/live_part.html. A poll replaces all of it, so put no input or `<details>` in it."""

    digest: str
    html: Callable[[], SafeString]  # not called if the page already shows this digest

    @classmethod
    def rendered(cls, template: str, context: dict[str, Any]) -> "LivePart":
        """A part that is the same for every reader."""
        html = render_to_string(template, context)
        return cls(digest_of(html), lambda: html)

    def answer(self, request: HttpRequest) -> HttpResponse:
        """Answers a poll."""
        if request.META.get("HTTP_X_SHOWN") == self.digest:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        return HttpResponse(render_to_string("site/live_part.html", {"live": self, "url": request.get_full_path()}))


@dataclass
class _CacheEntry:
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: object = None
    stamp: object = None
    built_at: float = float("-inf")
    checked_at: float = float("-inf")
    fresh_until: float = float("-inf")


_cache: TTLCache[Hashable, _CacheEntry] = TTLCache(maxsize=512, ttl=60)
_cache_lock = threading.Lock()


def cached_in_process(
    request: HttpRequest, key: Hashable, build: Callable[[], T], stamp: Callable[[], object] = object
) -> T:
    """Caches the result of `build` in this process. Never modify it. If it is translated, put the language in `key`.

    A fast poll accepts a recent result without checking it, and the old one while a new one is built. Any other request
    gets an up-to-date one. `stamp` is a cheap query for the data's version: while it returns the same value, `build` is
    not called. Concurrent callers share one build.
    """
    asked_at = time.monotonic()
    with _cache_lock:
        entry = _cache[key] = _cache.get(key) or _CacheEntry()

    def is_fresh() -> bool:
        return asked_at < (entry.fresh_until if isinstance(request, FastPollRequest) else entry.checked_at)

    is_being_rebuilt = entry.lock.locked() and entry.built_at > float("-inf")
    if not is_fresh() and not (is_being_rebuilt and isinstance(request, FastPollRequest)):
        connection.ensure_connection()  # connect before locking, or waiting threads could hold the whole pool
        with entry.lock:
            if not is_fresh():
                _refresh(entry, build, stamp)
    return cast(T, entry.value)


def _refresh(entry: _CacheEntry, build: Callable[[], object], stamp: Callable[[], object]) -> None:
    started, cpu_before = time.monotonic(), time.thread_time()
    latest = stamp()
    if latest != entry.stamp or started > entry.built_at + _MAX_AGE_SECONDS:
        entry.value, entry.stamp, entry.built_at = build(), latest, started
    fresh_for = min(_FRESH_PER_CPU_SECOND * (time.thread_time() - cpu_before), _MAX_FRESH_SECONDS)
    entry.checked_at, entry.fresh_until = started, time.monotonic() + max(fresh_for, FRESH_SECONDS)
