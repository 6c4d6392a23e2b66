"""A request that is sent twice is carried out once, and gets the same answer both times.

On a slow link the first answer is often lost, and with it a session cookie or a code that is shown only once. So the
answer is stored, cookies and all. A page's form is known by the key that forms.js adds to it, or else by its CSRF
token, which differs each time the page is shown. An API request is known by its `Idempotency-Key` header.
"""

import asyncio
import base64
import hashlib
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any, Final

import msgspec
from asgiref.sync import async_to_sync, iscoroutinefunction, sync_to_async
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.decorators import sync_and_async_middleware
from django.utils.translation import gettext as _

from accounts.common.error_views import is_api
from accounts.common.errors import Conflict, Refused
from accounts.common.transactions import writing
from accounts.site.models import StoredAnswer

HEADER: Final = "Idempotency-Key"
MAX_KEY: Final = 255
MIN_STRANGERS_KEY: Final = 16  # it is all that tells one stranger from another

_FORM_KEYS: Final = ("idempotency_key", "csrfmiddlewaretoken")
_LOCK_SECONDS: Final = 60  # frees the lock of a process that died

_View = Callable[[HttpRequest], HttpResponseBase]


@sync_and_async_middleware
def answer_once(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """It stands outside the session's middleware, whose cookie it must see."""

    def respond(request: HttpRequest) -> Any:
        return _answer(request, get_response) if _may_repeat(request) else get_response(request)

    async def respond_async(request: HttpRequest) -> Any:
        if not _may_repeat(request):
            return await get_response(request)
        # A second tap closes the first connection, and Django then cancels its request. It must run to its end.
        work = asyncio.ensure_future(sync_to_async(_answer)(request, async_to_sync(get_response)))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            await work
            raise

    return respond_async if iscoroutinefunction(get_response) else respond


def _may_repeat(request: HttpRequest) -> bool:
    return request.method != "GET" and HEADER in request.headers if is_api(request) else request.method == "POST"


class _Answer(msgspec.Struct):
    question: str  # a digest of the address and the body
    browsers: list[str]  # the asker's cookies, before the answer and after it
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes

    def as_response(self) -> HttpResponse:
        response = HttpResponseRedirect(self.headers["Location"]) if "Location" in self.headers else HttpResponse()
        response.status_code, response.content = self.status, self.content
        for name, value in self.headers.items():
            response[name] = value
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class _Shelf:
    """The place of one key's answer. It is encrypted with that key, so the database and its backups tell nothing."""

    def __init__(self, key: str) -> None:
        secret = salted_hmac("dizhu.stored_answer", key, algorithm="sha512").digest()
        self._id, self._cipher = secret[:32].hex(), Fernet(base64.urlsafe_b64encode(secret[32:]))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A repeat waits here while the first request is still at work."""
        while not cache.add(f"answering:{self._id}", True, _LOCK_SECONDS):
            time.sleep(0.05)
        try:
            yield
        finally:
            cache.delete(f"answering:{self._id}")

    def load(self) -> _Answer | None:
        row = StoredAnswer.objects.filter(id=self._id, expires_at__gt=timezone.now()).first()
        return msgspec.msgpack.decode(self._cipher.decrypt(row.encrypted), type=_Answer) if row else None

    def store(self, answer: _Answer) -> None:
        encrypted = self._cipher.encrypt(msgspec.msgpack.encode(answer)).decode()
        with suppress(DatabaseError), writing():  # the request was carried out, so its answer must still be sent
            StoredAnswer(id=self._id, encrypted=encrypted, expires_at=timezone.now() + StoredAnswer.LIFETIME).save()


def _answer(request: HttpRequest, view: _View) -> HttpResponseBase:
    try:
        key = _api_key(request) if is_api(request) else _form_key(request)
        return view(request) if key is None else _stored_or_new(request, view, _Shelf(key))
    except Refused as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)


def _stored_or_new(request: HttpRequest, view: _View, shelf: _Shelf) -> HttpResponseBase:
    question, browser = _question(request), _browser(request.COOKIES)
    with shelf.locked():
        if stored := shelf.load():
            # The cookies keep another site from planting its own log-in, and the next user of a computer from reading.
            if stored.question == question and (is_api(request) or browser in stored.browsers):
                return stored.as_response()
            if is_api(request):
                raise Conflict("idempotency_key_reused", _("This Idempotency-Key was used for another request."))
        response = view(request)
        if isinstance(response, HttpResponse) and _is_worth_storing(request, response):
            browsers = [browser, _browser(request.COOKIES | {name: c.value for name, c in response.cookies.items()})]
            cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            shelf.store(
                _Answer(question, browsers, response.status_code, dict(response.items()), cookies, response.content)
            )
        return response


def _is_worth_storing(request: HttpRequest, response: HttpResponse) -> bool:
    """A refusal or a download has changed nothing."""
    if response.status_code >= HTTPStatus.BAD_REQUEST or "Content-Disposition" in response:
        return False
    if is_api(request):
        return True
    if response.status_code == HTTPStatus.NO_CONTENT:  # a script's signal, which its page means to send many times
        return False
    # A stranger who is still one has changed nothing. `request.user` is who they are now, and `get_user` who they were.
    return hasattr(request, "user") and (request.user.is_authenticated or get_user(request).is_authenticated)


def _form_key(request: HttpRequest) -> str | None:
    return next((f"form {request.POST[name]}" for name in _FORM_KEYS if request.POST.get(name)), None)


def _api_key(request: HttpRequest) -> str:
    key = request.headers[HEADER]
    caller = request.headers.get("Authorization") or request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    shortest = 1 if caller else MIN_STRANGERS_KEY
    if not re.fullmatch(rf"[ -~]{{{shortest},{MAX_KEY}}}", key):
        message = _("An Idempotency-Key has %(least)d to %(most)d ASCII characters. Use a random UUID.")
        raise Refused("invalid_idempotency_key", message % {"least": shortest, "most": MAX_KEY})
    return f"api {key!r} {caller!r}"


def _question(request: HttpRequest) -> str:
    """A form is read field by field, since a multipart body is cut differently each time."""
    digest = hashlib.sha256(f"{request.method} {request.get_full_path()}".encode())
    if request.content_type == "application/json":
        digest.update(request.body)
    digest.update(ascii([field for field in request.POST.lists() if field[0] not in _FORM_KEYS]).encode())
    for file in (file for name in request.FILES for file in request.FILES.getlist(name)):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()


def _browser(cookies: dict[str, str]) -> str:
    return ascii([cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)])
