"""Limits on how often a thing is done, such as signing up. Their sizes are in `DIZHU_ATTEMPT_LIMITS`."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.site import counters
from accounts.site.errors import Throttled


class TooManyAttempts(Throttled):
    def __init__(self, seconds: int | None = None) -> None:
        """`seconds` is the wait; by default, the longest that it can be."""
        message = _("Too many attempts. Please try again in a few minutes.")
        super().__init__("too_many_attempts", message, seconds or settings.DIZHU_ATTEMPT_WINDOW)


def count_attempt(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Counts against `key`, or else the client's address. Raises `TooManyAttempts` past the limit.

    For a secret use `guessing`, which counts only failures.
    """
    count = counters.increase(f"attempts:{action}:{key or counters.address_of(request)}", settings.DIZHU_ATTEMPT_WINDOW)
    if count > settings.DIZHU_ATTEMPT_LIMITS[action]:
        raise TooManyAttempts
