"""Talking to WeChat: the page on which a person agrees, and the exchange of their code for their ids.

WeChat takes the secret, the code and the access token in the URL. So no URL, answer or text of an error leaves here.
"""

import logging
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from typing import Annotated, Final, NamedTuple
from urllib.parse import urlencode

import httpx
import msgspec
from django.conf import settings
from django.db import close_old_connections, connection
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.common.errors import Forbidden, Refused, Throttled
from accounts.common.limits import TooManyAttempts, count_attempt
from accounts.wechat.models import ALL_APPS, MAX_ID, App
from accounts.wechat.selectors import pair_of

MAX_CODE: Final = 512
TIMEOUT_SECONDS = 5.0

_PAGES_HOST: Final = "https://open.weixin.qq.com"
_API_HOST: Final = "https://api.weixin.qq.com"
# Each page's path and scope.
_CONSENT_PAGES: Final = {
    App.OFFICIAL_ACCOUNT: ("/connect/oauth2/authorize", "snsapi_userinfo"),
    App.WEBSITE: ("/connect/qrconnect", "snsapi_login"),
}
# It gives no unionid. Somebody who put it in the address would get a second account, free of their sanctions.
_SILENT_SCOPE: Final = "snsapi_base"

_BAD_CODE: Final = {40029, 40163, 41008, 42003}  # wrong, used, missing, expired
_RISKY_USER: Final = 40226
_TOO_OFTEN: Final = 45011

_Id = Annotated[str, msgspec.Meta(max_length=MAX_ID, pattern=r"\A[!-~]*\Z")]

_logger = logging.getLogger(__name__)


class Person(NamedTuple):
    """Somebody whom WeChat has vouched for."""

    ids: dict[str, str]  # by `Identity.app_id`: their openid, then their unionid if WeChat gave one
    nickname: str


class Unavailable(Throttled):
    status = HTTPStatus.SERVICE_UNAVAILABLE

    def __init__(self) -> None:
        super().__init__("wechat_unavailable", _("WeChat log-in is not working just now. Please try again later."), 10)


class Preview(Forbidden):
    """WeChat is showing a read-only snapshot of the page, and has made up a user for it."""

    def __init__(self) -> None:
        message = _("WeChat is showing only a preview. Tap “使用完整服务” at the bottom of the screen to log in.")
        super().__init__("wechat_preview", message)


class _Answer(msgspec.Struct):
    """What we read of any answer. A mini-program's `session_key` is of no use to us, so it is never decoded."""

    errcode: int = 0
    openid: _Id = ""
    unionid: _Id | None = None
    access_token: str = ""
    scope: str = ""
    is_snapshotuser: int = 0
    nickname: str = ""


def consent_url(app: App, redirect_uri: str, state: str) -> str:
    """WeChat refuses this address if its parameters are in another order, or if the fragment is missing."""
    (app_id, _secret), (path, scope) = pair_of(app), _CONSENT_PAGES[app]
    query = {"appid": app_id, "redirect_uri": redirect_uri, "response_type": "code", "scope": scope, "state": state}
    return f"{settings.DIZHU_WECHAT_STAND_IN or _PAGES_HOST}{path}?{urlencode(query)}#wechat_redirect"


def identify(request: HttpRequest, app: App, code: str) -> Person:
    """Uses up the code. This waits for WeChat, so its routes have their own lane in config/server/pages.py."""
    app_id, secret = pair_of(app)
    count_attempt(request, "wechat")
    if not 0 < len(code) <= MAX_CODE:
        raise _bad_code()
    if not connection.in_atomic_block:
        close_old_connections()  # others can use our pooled connection while we wait
    grant = {"appid": app_id, "secret": secret, "grant_type": "authorization_code"}
    if app == App.MINI_PROGRAM:
        answer = _ask(app, "/sns/jscode2session", **grant, js_code=code)
    else:
        answer = _ask(app, "/sns/oauth2/access_token", **grant, code=code)
    if answer.is_snapshotuser:
        raise Preview
    if answer.scope == _SILENT_SCOPE:
        raise _bad_code()
    profile = _Answer()
    if answer.access_token:
        with suppress(Refused):  # a nickname is not worth a failed log-in
            profile = _ask(app, "/sns/userinfo", access_token=answer.access_token, openid=answer.openid)
    ids = {app_id: answer.openid}
    if unionid := answer.unionid or profile.unionid:
        ids[ALL_APPS] = unionid
    return Person(ids, profile.nickname)


def _ask(app: App, path: str, **query: str) -> _Answer:
    """WeChat's JSON may come as text/plain, and an error is HTTP 200 with an `errcode`."""
    try:
        url = f"{settings.DIZHU_WECHAT_STAND_IN or _API_HOST}{path}"
        response = _http().get(url, params=query, timeout=TIMEOUT_SECONDS).raise_for_status()
        answer = msgspec.json.decode(response.content, type=_Answer)
    except (httpx.HTTPError, msgspec.DecodeError, UnicodeError) as error:
        _logger.warning("WeChat's %s failed for the %s: %s", path, app, type(error).__name__)
        raise Unavailable from None
    if answer.errcode in _BAD_CODE:
        raise _bad_code()
    if answer.errcode == _TOO_OFTEN:
        raise TooManyAttempts(60)
    if answer.errcode == _RISKY_USER:
        raise Forbidden("wechat_refused", _("WeChat does not allow this WeChat account to log in."))
    if answer.errcode or not answer.openid:
        _logger.warning("WeChat's %s failed for the %s: errcode %d", path, app, answer.errcode)
        raise Unavailable
    return answer


@cache
def _http() -> httpx.Client:
    """One for the process, because loading the certificates is slow."""
    return httpx.Client()


def _bad_code() -> Refused:
    return Refused("invalid_wechat_code", _("This WeChat log-in has expired. Please try again."))
