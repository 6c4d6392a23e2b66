"""Limits on attempts, such as sign-ups and guesses. Their rates are in `ACCOUNT_RATE_LIMITS`."""

from http import HTTPStatus

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.site.errors import Refused


class TooManyAttempts(Refused):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self) -> None:
        super().__init__("too_many_attempts", _("Too many attempts. Please try again in a few minutes."))


def count_attempt(request: HttpRequest, action: str, key: str | None = None) -> None:
    """Raises `TooManyAttempts` past the limit. allauth never counts a GET, so act only on a POST."""
    if not ratelimit.consume(request, action=action, key=key):
        raise TooManyAttempts


def retry_headers(refusal: Refused) -> dict[str, str]:
    """allauth does not say when a limit lifts, so this is the longest that it can take."""
    return {"Retry-After": str(settings.DIZHU_ATTEMPT_WINDOW)} if isinstance(refusal, TooManyAttempts) else {}
