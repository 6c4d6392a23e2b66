"""Limits on how often a thing is done, such as signing up. Their rates are in `ACCOUNT_RATE_LIMITS`."""

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.site.errors import Throttled


class TooManyAttempts(Throttled):
    def __init__(self, seconds: int | None = None) -> None:
        """`seconds` is the wait; by default, the longest that it can be."""
        message = _("Too many attempts. Please try again in a few minutes.")
        super().__init__("too_many_attempts", message, seconds or settings.DIZHU_ATTEMPT_WINDOW)


def count_attempt(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Raises `TooManyAttempts` past the limit. For a secret use `guessing`, which counts only failures."""
    attempt = HttpRequest()
    attempt.method, attempt.META = "POST", request.META  # allauth never counts a GET
    if not ratelimit.consume(attempt, action=action, key=key):
        raise TooManyAttempts
