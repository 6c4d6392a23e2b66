"""A browser's trip to WeChat and back.

Its `state` works once, and only together with a cookie of the browser that left. So nobody can log somebody else in
with a link, and a link checker that fetches the address first uses up nothing.
"""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Final

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _

from accounts.common.errors import Refused
from accounts.common.limits import count_attempt
from accounts.wechat import selectors
from accounts.wechat.models import App
from accounts.wechat.services import client

_COOKIE: Final = "wechat_browser"
_LIFE_SECONDS: Final = 3600
_RANDOM_LENGTH: Final = 32  # letters and digits, which are all that WeChat allows in a state


class Purpose(StrEnum):
    LOG_IN = "log_in"
    LINK = "link"
    CONFIRM = "confirm"


@dataclass(frozen=True)
class Trip:
    purpose: Purpose
    app: App
    destination: str
    user_id: int | None  # who was logged in when it began
    merge_slip_account: bool


class Stale(Exception):
    """The trip is already finished, or somebody else is now logged in."""


def begin(
    request: HttpRequest, purpose: Purpose, destination: str, *, merge_slip_account: bool
) -> HttpResponseRedirect:
    """Returns the redirect to WeChat's page, which sets the browser's cookie."""
    app = selectors.app_for(request)
    if app is None:
        raise selectors.NotSetUp
    count_attempt(request, "wechat")
    browser = request.COOKIES.get(_COOKIE, "")  # kept, so that a second tap or tab does not void the first
    if not (browser.isascii() and browser.isalnum() and len(browser) == _RANDOM_LENGTH):
        browser = get_random_string(_RANDOM_LENGTH)
    state = get_random_string(_RANDOM_LENGTH)
    trip = Trip(purpose, app, destination, request.user.pk, merge_slip_account)
    cache.set(_key(browser, state), asdict(trip), _LIFE_SECONDS)
    way_back = request.build_absolute_uri(reverse("wechat:callback"))
    response = HttpResponseRedirect(client.consent_url(app, way_back, state))
    response.set_cookie(
        _COOKIE, browser, _LIFE_SECONDS, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response


def find(request: HttpRequest) -> Trip | None:
    """The trip that this browser is back from. A finished one is found too, so that Back still knows where to go."""
    stored = cache.get(_key_of(request))
    return Trip(**stored) if stored else None


def finish(request: HttpRequest, trip: Trip) -> client.Person:
    """Uses up the state, and asks WeChat who has come back."""
    used = f"{_key_of(request)}:used"
    if trip.user_id != request.user.pk or not cache.add(used, True, _LIFE_SECONDS):
        raise Stale
    if not request.GET.get("code"):
        raise Refused("wechat_cancelled", _("You cancelled in WeChat, so nothing has changed."))
    try:
        return client.identify(request, trip.app, request.GET["code"])
    except client.Preview:
        cache.delete(used)  # the real person may follow with the same state
        raise


def _key_of(request: HttpRequest) -> str:
    return _key(request.COOKIES.get(_COOKIE, ""), request.GET.get("state", ""))


def _key(browser: str, state: str) -> str:
    return "wechat-trip:" + salted_hmac("dizhu.wechat", ascii((browser, state)), algorithm="sha256").hexdigest()
