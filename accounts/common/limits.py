"""Rate limits: on API requests, on attempts such as signing up, and on wrong guesses at a password or a code."""

import hashlib
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING, Final

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.common.errors import Refused, Throttled

if TYPE_CHECKING:  # it imports this module
    from rest_framework.views import APIView

# A caller's counters are reused in turn, because a cache in memory keeps an expired key until it is full.
_COUNTERS: Final = 10

_WHEN_ALARMED: Final = 10
_FAMILIAR_SECONDS: Final = 90 * 24 * 3600


# WAS: Counters in the cache, which all processes share, and the address that a request is counted under.


def increase_counter(key: str, lifetime_seconds: int) -> int:
    """Returns the new count. The lifetime runs from the first."""
    while True:
        try:
            return cache.incr(key)
        except ValueError:
            if cache.add(key, 1, lifetime_seconds):
                return 1


def address_of(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


# WAS: Limits on how often a thing is done, such as signing up. Their sizes are in `DIZHU_ATTEMPT_LIMITS`.


class TooManyAttempts(Throttled):
    def __init__(self, seconds: int | None = None) -> None:
        """`seconds` is the wait; by default, the longest that it can be."""
        message = _("Too many attempts. Please try again in a few minutes.")
        super().__init__("too_many_attempts", message, seconds or settings.DIZHU_ATTEMPT_WINDOW)


def count_attempt(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Counts against `key`, or else the client's address. Raises `TooManyAttempts` past the limit.

    For a secret use `guessing`, which counts only failures.
    """
    count = increase_counter(f"attempts:{action}:{key or address_of(request)}", settings.DIZHU_ATTEMPT_WINDOW)
    if count > settings.DIZHU_ATTEMPT_LIMITS[action]:
        raise TooManyAttempts


# WAS: The limit on API requests.


class RequestsPerSecond(BaseThrottle):
    """For each account, however many devices it has; for a stranger, by address."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = request.user.pk or address_of(request)
        count = increase_counter(f"requests:{caller}:{int(time.time()) % _COUNTERS}", _COUNTERS - 1)
        return count <= settings.DIZHU_REQUESTS_PER_SECOND

    def wait(self) -> float:
        return 1


# WAS: Limits on wrong guesses at a password or a code. Right ones are free, so a club on one Wi-Fi is never held up.
# WAS: Each kind of secret has these limits in `DIZHU_GUESS_LIMITS`, all optional:
# WAS: - `address`: from one address.
# WAS: - `name_at_address`, `name`: at one account, from one address and from all.
# WAS: - `alarm`: on the whole site. Past it nobody is shut out, but an address has only `_WHEN_ALARMED` failures.
# WAS: - `site`: on the whole site, for a secret so short that many addresses together could find it.
# WAS: An address that has got an account's secret right answers only to `name_at_address` for that account,
# WAS: so strangers cannot lock a person out of their usual places.


@contextmanager
def guessing(request: HttpRequest, kind: str, name: str = "") -> Iterator[None]:
    """Goes round the check of a secret: a `Refused` from it is a failure. Raises `TooManyAttempts` past a limit."""
    guess = _Guess(request, kind, name)
    failed = False
    try:
        guess.charge()
        try:
            yield
        except Refused:
            failed = True
            raise
    finally:
        if not failed:
            guess.refund()
    if name:
        guess.remember_the_place()


def trust_address(request: HttpRequest, kind: str, name: str) -> None:
    """For the address at which the secret was chosen."""
    _Guess(request, kind, name).remember_the_place()


class _Guess:
    """Counted as a failure before it is checked, so that guesses sent at once cannot all slip under a limit.

    The window is two periods, this one and the last.
    """

    def __init__(self, request: HttpRequest, kind: str, name: str) -> None:
        self._kind = kind
        self._address = address_of(request)
        self._name = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]
        self._place = f"{self._name}@{self._address}"
        self._period_seconds = settings.DIZHU_ATTEMPT_WINDOW // 2
        self._period = int(time.time() // self._period_seconds)
        self._charged: list[str] = []

    def charge(self) -> None:
        limits: dict[str, int] = settings.DIZHU_GUESS_LIMITS[self._kind]
        if "name_at_address" in limits:
            self._count(self._place, limits["name_at_address"])
            if cache.get(f"familiar:{self._kind}:{self._place}"):
                return
        if "name" in limits:
            self._count(self._name, limits["name"])
        is_alarmed = self._count("site", limits.get("site", math.inf)) > limits.get("alarm", math.inf)
        self._count(self._address, _WHEN_ALARMED if is_alarmed else limits.get("address", math.inf))

    def refund(self) -> None:
        for key in self._charged:
            with suppress(ValueError):  # the cache has lost it
                cache.decr(key)

    def remember_the_place(self) -> None:
        cache.set(f"familiar:{self._kind}:{self._place}", True, _FAMILIAR_SECONDS)

    def _count(self, scope: str, limit: float) -> int:
        earlier_key, key = (f"failures:{self._kind}:{scope}:{period}" for period in (self._period - 1, self._period))
        recent = increase_counter(key, 2 * self._period_seconds)
        self._charged.append(key)
        total: int = recent + cache.get(earlier_key, 0)
        if total > limit:
            lifts_at = (self._period + (2 if recent > limit else 1)) * self._period_seconds
            raise TooManyAttempts(max(1, math.ceil(lifts_at - time.time())))
        return total
