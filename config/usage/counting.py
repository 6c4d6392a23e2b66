"""Counts visits and API requests in this process's memory, so that a request makes no query for them."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import date
from http import HTTPStatus
from typing import Final

from cachetools import LRUCache
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.common.error_views import is_api
from accounts.common.polls import is_poll
from accounts.middleware import loaded_user
from config.usage import clients, services
from config.usage.services import ApiCounts, Visit
from tables.live import lag

FLUSH_SECONDS: Final = 10
_MAX_CLIENTS: Final = 500  # between two flushes
_BATCH: Final = 50  # visits in one transaction, so that no move waits long for the write lock

_lock = threading.Lock()
_visits: set[Visit] = set()
_api: defaultdict[date, ApiCounts] = defaultdict(lambda: ApiCounts(Counter(), Counter()))
_stored: LRUCache[Visit, bool] = LRUCache(maxsize=50_000)  # spares a query for each person in each flush


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        _count(request, response)
        return response

    return respond


def flush() -> None:
    """A job of each web process. What it fails to store waits for the next time."""
    _flush_visits()
    for day in list(_api):
        with _lock:
            counts = _api.pop(day)
        try:
            services.add_api_use(day, counts)
        except Exception:
            with _lock:
                _add(day, counts)
            raise


def _count(request: HttpRequest, response: HttpResponse) -> None:
    today, user = timezone.localdate(timezone=timezone.get_default_timezone()), loaded_user(request)
    with _lock:
        if user and not user.is_bot and not _is_automatic(request):
            _visits.add(Visit(user.pk, today))
        if is_api(request):
            counts = _api[today]
            name = _name_within_limit(clients.name_of(request), counts)
            counts.requests[name] += 1
            counts.errors[name] += response.status_code >= HTTPStatus.BAD_REQUEST


def _is_automatic(request: HttpRequest) -> bool:
    """A page that was left open overnight goes on refreshing its parts. That is not a visit."""
    return is_poll(request) or "HTTP_HX_REQUEST" in request.META


def _add(day: date, more: ApiCounts) -> None:
    counts = _api[day]
    for client, requests in more.requests.most_common():
        name = _name_within_limit(client, counts)
        counts.requests[name] += requests
        counts.errors[name] += more.errors[client]


def _name_within_limit(name: str, counts: ApiCounts) -> str:
    has_room = name in counts.requests or name == clients.SITE or len(counts.requests) < _MAX_CLIENTS
    return name if has_room else clients.OTHERS


def _flush_visits() -> None:
    with _lock:
        seen = list(_visits)
    new = [visit for visit in seen if not _stored.get(visit)]
    postponed: set[Visit] = set()
    for start in range(0, len(new), _BATCH):
        lag.give_way()
        batch = new[start : start + _BATCH]
        postponed |= services.add_visits(batch)
        _stored.update(dict.fromkeys(set(batch) - postponed, True))
    with _lock:
        _visits.difference_update(seen)
        _visits.update(postponed)
