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

if TYPE_CHECKING:  # DRF's views import this module through the settings
    from rest_framework.views import APIView

# Each caller rotates through this many keys, because an in-memory cache keeps expired keys until it is full.
_COUNTERS: Final = 10

_FAILURES_DURING_ALARM: Final = 10  # see `limit_guesses`
_TRUST_SECONDS: Final = 90 * 24 * 3600


class TooManyAttempts(Throttled):
    def __init__(self, seconds: int | None = None) -> None:
        """`seconds` is how long to wait. The default is the whole time window."""
        message = _("Too many attempts. Please try again in a few minutes.")
        super().__init__("too_many_attempts", message, seconds or settings.DIZHU_ATTEMPT_WINDOW)


def count_attempt(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Counts one attempt at `action` for `key`, or else for the client's address.

    Raises `TooManyAttempts` above the action's limit in `DIZHU_ATTEMPT_LIMITS`. For a secret, use `limit_guesses`.
    """
    count = increase_counter(f"attempts:{action}:{key or address_of(request)}", settings.DIZHU_ATTEMPT_WINDOW)
    if count > settings.DIZHU_ATTEMPT_LIMITS[action]:
        raise TooManyAttempts


class RequestsPerSecond(BaseThrottle):
    """Limits API requests for each account, across all its devices. An anonymous visitor is counted by address."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        caller = request.user.pk or address_of(request)
        count = increase_counter(f"requests:{caller}:{int(time.time()) % _COUNTERS}", _COUNTERS - 1)
        return count <= settings.DIZHU_REQUESTS_PER_SECOND

    def wait(self) -> float:
        return 1


@contextmanager
def limit_guesses(request: HttpRequest, kind: str, name: str = "") -> Iterator[None]:
    """Wrap the check of a password or a code in this. A `Refused` from the check counts as a wrong guess.

    Right guesses are not counted, so a whole club can log in from one Wi-Fi address. `TooManyAttempts` is raised above
    any of the limits that `DIZHU_GUESS_LIMITS[kind]` sets:

    - `address`: wrong guesses from one address.
    - `name_at_address`: at the account `name`, from one address.
    - `name`: at that account, from all addresses.
    - `alarm`: on the whole site. Above it nobody is locked out, but each address gets only `_FAILURES_DURING_ALARM`.
    - `site`: on the whole site, for a secret so short that many addresses together could guess it.

    An address that has given an account's secret correctly is trusted: for that account, only `name_at_address` applies
    to it. So other people's guesses cannot lock a user out of the places where they usually log in.
    """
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
        guess.trust_address()


def trust_address(request: HttpRequest, kind: str, name: str) -> None:
    """Trusts the address from which a secret was just chosen, as if it had been guessed correctly there."""
    _Guess(request, kind, name).trust_address()


class _Guess:
    """One guess. It is counted as wrong before it is checked, so that concurrent guesses cannot all pass a limit.

    The time window is two periods: the current one and the previous one.
    """

    def __init__(self, request: HttpRequest, kind: str, name: str) -> None:
        self._kind = kind
        self._address = address_of(request)
        self._name = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]
        self._name_at_address = f"{self._name}@{self._address}"
        self._period_seconds = settings.DIZHU_ATTEMPT_WINDOW // 2
        self._period = int(time.time() // self._period_seconds)
        self._charged: list[str] = []

    def charge(self) -> None:
        limits: dict[str, int] = settings.DIZHU_GUESS_LIMITS[self._kind]
        if "name_at_address" in limits:
            self._count(self._name_at_address, limits["name_at_address"])
            if cache.get(f"familiar:{self._kind}:{self._name_at_address}"):
                return
        if "name" in limits:
            self._count(self._name, limits["name"])
        is_alarmed = self._count("site", limits.get("site", math.inf)) > limits.get("alarm", math.inf)
        self._count(self._address, _FAILURES_DURING_ALARM if is_alarmed else limits.get("address", math.inf))

    def refund(self) -> None:
        for key in self._charged:
            with suppress(ValueError):  # the key has expired or been evicted
                cache.decr(key)

    def trust_address(self) -> None:
        cache.set(f"familiar:{self._kind}:{self._name_at_address}", True, _TRUST_SECONDS)

    def _count(self, scope: str, limit: float) -> int:
        earlier_key, key = (f"failures:{self._kind}:{scope}:{period}" for period in (self._period - 1, self._period))
        recent = increase_counter(key, 2 * self._period_seconds)
        self._charged.append(key)
        total: int = recent + cache.get(earlier_key, 0)
        if total > limit:
            allowed_at = (self._period + (2 if recent > limit else 1)) * self._period_seconds
            raise TooManyAttempts(max(1, math.ceil(allowed_at - time.time())))
        return total


def increase_counter(key: str, lifetime_seconds: int) -> int:
    """Adds 1 to a counter that all processes share, and returns it. Its lifetime starts when it is created."""
    while True:
        try:
            return cache.incr(key)
        except ValueError:
            if cache.add(key, 1, lifetime_seconds):
                return 1


def address_of(request: HttpRequest) -> str:
    """The address to count a request under. For IPv6 it is the /64 network, because one subscriber has all of that."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
