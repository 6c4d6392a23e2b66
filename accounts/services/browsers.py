"""The browsers that are logged in: listing them, renewing their sessions, and logging them out."""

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
from accounts.common.transactions import write_transaction
from accounts.models import MAX_USER_AGENT, Browser, User

_RENEWED_AT: Final = "renewed_at"  # a key in the session
_RENEW_AFTER_SECONDS: Final = 3600

# A word in the User-Agent, and the app that it means. The first match wins: most browsers also say Chrome and Safari.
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
    """A browser as the devices page lists it."""

    id: int
    name: str
    last_used_at: datetime
    is_current: bool


def renew_if_due(request: HttpRequest) -> None:
    """A session expires a year after its last use. Renewing it is a database write, so do it at most once an hour."""
    session = request.session
    if SESSION_KEY in session and timezone.now().timestamp() - session.get(_RENEWED_AT, 0) >= _RENEW_AFTER_SECONDS:
        with suppress(DatabaseError):  # do not fail a finished page; the next request will retry
            record_use(request)


def record_use(request: HttpRequest) -> None:
    """Records that this browser was used just now. That changes the session, so Django renews its row and cookie."""
    session, now = request.session, timezone.now()
    user_agent = text.printable_line(request.headers.get("User-Agent", ""))[:MAX_USER_AGENT]
    fields = {"user_id": session[SESSION_KEY], "user_agent": user_agent, "last_used_at": now}
    with write_transaction():
        if session.session_key is None:  # `login` has just flushed the previous user's session
            session.create()
        if Session.objects.filter(pk=session.session_key).exists():  # it may have been logged out during this request
            Browser.objects.update_or_create(session_id=session.session_key, defaults=fields)
            session[_RENEWED_AT] = int(now.timestamp())


def stay_logged_in(request: HttpRequest, user: User) -> None:
    """Keeps this browser logged in after it has set a new password, which ends all of the user's sessions."""
    update_session_auth_hash(request, user)
    record_use(request)


def summaries(user: User, session_key: str | None) -> list[Summary]:
    """The user's browsers, the most recently used first. `session_key` marks the current one."""
    logged_in = user.browsers.filter(session__expire_date__gt=timezone.now()).order_by("-last_used_at", "-pk")
    return [
        Summary(browser.pk, _name(browser.user_agent), browser.last_used_at, browser.session_id == session_key)
        for browser in logged_in
    ]


def is_logged_in(session_key: str) -> bool:
    """Whether this value of the session cookie still opens an account."""
    live = Browser.objects.filter(session__expire_date__gt=timezone.now(), user__is_active=True)
    return session_key.isalnum() and live.filter(session=session_key).exists()  # PostgreSQL would raise on a NUL


def end(browser_id: int) -> None:
    Session.objects.filter(browser=browser_id).delete()


def end_all(user: User) -> None:
    Session.objects.filter(browser__user=user).delete()


def _name(user_agent: str) -> str:
    """A short name such as "WeChat · iPhone"."""
    app = next((name for word, name in _APPS.items() if word in user_agent), _("Browser"))
    system = next((system for system in _SYSTEMS if system in user_agent), None)
    return f"{app} · {system}" if system else str(app)
