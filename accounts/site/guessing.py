"""Limits on wrong guesses at a password or a code. Right ones are free, so a club on one Wi-Fi is never held up.

Each kind of secret has these limits in `DIZHU_GUESS_LIMITS`, all optional:

- `address`: from one address.
- `name_at_address`, `name`: at one account, from one address and from all.
- `alarm`: on the whole site. Past it nobody is shut out, but an address has only `_WHEN_ALARMED` failures.
- `site`: on the whole site, for a secret so short that many addresses together could find it.

An address that has got an account's secret right answers only to `name_at_address` for that account,
so strangers cannot lock a person out of their usual places.
"""

import hashlib
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from accounts.site import counters
from accounts.site.errors import Refused
from accounts.site.limits import TooManyAttempts

_WHEN_ALARMED: Final = 10
_FAMILIAR_SECONDS: Final = 90 * 24 * 3600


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


def trust(request: HttpRequest, kind: str, name: str) -> None:
    """For the address at which the secret was chosen."""
    _Guess(request, kind, name).remember_the_place()


class _Guess:
    """Counted as a failure before it is checked, so that guesses sent at once cannot all slip under a limit.

    The window is two periods, this one and the last.
    """

    def __init__(self, request: HttpRequest, kind: str, name: str) -> None:
        self._kind = kind
        self._address = counters.address_of(request)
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
        recent = counters.increase(key, 2 * self._period_seconds)
        self._charged.append(key)
        total: int = recent + cache.get(earlier_key, 0)
        if total > limit:
            lifts_at = (self._period + (2 if recent > limit else 1)) * self._period_seconds
            raise TooManyAttempts(max(1, math.ceil(lifts_at - time.time())))
        return total
