"""The browsers that are logged in: listing them, keeping their sessions alive, and ending them."""

from contextlib import suppress
from datetime import datetime
from typing import Final, NamedTuple

from django.contrib.auth import SESSION_KEY, update_session_auth_hash
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.common import text
from accounts.common.transactions import writing
from accounts.models import MAX_USER_AGENT, Browser, User

_RENEWED_AT: Final = "renewed_at"
_RENEW_AFTER_SECONDS: Final = 3600

# By a word in the User-Agent. The order matters, since most browsers also claim to be Chrome and Safari.
_APPS: Final[dict[str, StrOrPromise]] = {
    "MicroMessenger": _("WeChat"),
    "QQ": "QQ",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "Browser/": _("Browser"),
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS: Final = ("iPhone", "iPad", "Harmony", "Android", "Windows", "Mac", "Linux")


class Summary(NamedTuple):
    id: int
    name: str
    last_used_at: datetime
    is_current: bool


def renew_if_due(request: HttpRequest) -> None:
    """A session lasts a year from its last use. Renewing it costs a write, so that is done once an hour."""
    session = request.session
    if SESSION_KEY in session and timezone.now().timestamp() - session.get(_RENEWED_AT, 0) >= _RENEW_AFTER_SECONDS:
        with suppress(DatabaseError):  # the page is ready, and a later one will try again
            note(request)


def note(request: HttpRequest) -> None:
    """Lists this browser as used now. Changing the session makes Django renew its row and its cookie."""
    session, now = request.session, timezone.now()
    user_agent = text.printable_line(request.headers.get("User-Agent", ""))[:MAX_USER_AGENT]
    facts = {"user_id": session[SESSION_KEY], "user_agent": user_agent, "last_used_at": now}
    with writing():
        if session.session_key is None:  # Django has just emptied another user's session
            session.create()
        if Session.objects.filter(pk=session.session_key).exists():  # else it was ended during this request
            Browser.objects.update_or_create(session_id=session.session_key, defaults=facts)
            session[_RENEWED_AT] = int(now.timestamp())


def stay_logged_in(request: HttpRequest, user: User) -> None:
    """After this browser has set a new password, which ends every session."""
    update_session_auth_hash(request, user)
    note(request)


def summaries(user: User, session_key: str | None) -> list[Summary]:
    """The last used comes first."""
    logged_in = user.browsers.filter(session__expire_date__gt=timezone.now()).order_by("-last_used_at", "-pk")
    return [
        Summary(browser.pk, _name(browser.user_agent), browser.last_used_at, browser.session_id == session_key)
        for browser in logged_in
    ]


def end(browser_id: int) -> None:
    Session.objects.filter(browser=browser_id).delete()


def end_all(user: User) -> None:
    Session.objects.filter(browser__user=user).delete()


def _name(user_agent: str) -> str:
    """Such as "WeChat · iPhone"."""
    app = next((name for word, name in _APPS.items() if word in user_agent), _("Browser"))
    system = next((system for system in _SYSTEMS if system in user_agent), None)
    return f"{app} · {system}" if system else str(app)
