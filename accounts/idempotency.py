"""Middleware that runs a repeated request only once, and gives the repeat the same response.

On a slow link the first response is often lost, together with a session cookie or a code that is shown only once. So
the response is stored with its cookies, under the request's key:

- An API request's key is its `Idempotency-Key` header.
- A form's key is the field that forms.js adds. Without JavaScript it is the CSRF token, which differs on each page.
"""

import base64
import hashlib
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Final

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.api.authentication import token_of
from accounts.common.error_views import error_for, is_api, respond_bare
from accounts.common.errors import Conflict, Refused
from accounts.common.transactions import write_transaction
from accounts.services import browsers
from accounts.site.models import StoredAnswer

HEADER: Final = "Idempotency-Key"
MAX_KEY: Final = 255
MIN_ANONYMOUS_KEY: Final = 16  # only the key tells one anonymous visitor from another

_KEY_FIELD: Final = "idempotency_key"
_CSRF_FIELD: Final = "csrfmiddlewaretoken"
_LOCK_SECONDS: Final = 60  # after this, the lock of a process that has died expires
_WAIT_SECONDS: Final = 10

_View = Callable[[HttpRequest], HttpResponseBase]


def idempotency_middleware(get_response: _View) -> _View:
    """List it before the session middleware, so that the stored response includes the session cookie."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        return _respond(request, get_response) if _may_have_key(request) else get_response(request)

    return respond


class _StillAnswering(Exception):
    """The first request with this key has not finished."""


class _Answer(msgspec.Struct):
    """A stored response, and what a repeat must match to get it."""

    request_digest: str
    browsers: list[str]  # the sender's `_browser_id`, before the response and after it
    needs_login: bool  # the sender's token or session was still valid after the request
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


class _AnswerStore:
    """Stores the answer for one key. The key also encrypts it, so the database alone reveals no cookie or code."""

    def __init__(self, key: str) -> None:
        secret = salted_hmac("dizhu.idempotency", key, algorithm="sha512").digest()
        self._id, self._cipher = secret[:32].hex(), Fernet(base64.urlsafe_b64encode(secret[32:]))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A repeat waits here until the first request has finished, but not for long: it holds one of a few threads."""
        give_up_at = time.monotonic() + _WAIT_SECONDS
        while not cache.add(f"answering:{self._id}", True, _LOCK_SECONDS):
            if time.monotonic() > give_up_at:
                raise _StillAnswering
            time.sleep(0.05)
        try:
            yield
        finally:
            cache.delete(f"answering:{self._id}")

    def load(self) -> _Answer | None:
        row = StoredAnswer.objects.filter(id=self._id, expires_at__gt=timezone.now()).first()
        return msgspec.msgpack.decode(self._cipher.decrypt(row.encrypted), type=_Answer) if row else None

    def save(self, answer: _Answer) -> None:
        encrypted = self._cipher.encrypt(msgspec.msgpack.encode(answer)).decode()
        with write_transaction():
            StoredAnswer(id=self._id, encrypted=encrypted, expires_at=timezone.now() + StoredAnswer.LIFETIME).save()


def _may_have_key(request: HttpRequest) -> bool:
    return request.method != "GET" and HEADER in request.headers if is_api(request) else request.method == "POST"


def _respond(request: HttpRequest, view: _View) -> HttpResponseBase:
    try:
        digest = _request_digest(request)
        key = _api_key(request) if is_api(request) else _form_key(request, digest)
        if key is None:
            return view(request)
        store = _AnswerStore(key)
        with store.locked():
            stored = store.load()
            if stored and _may_replay(request, digest, stored):
                return stored.as_response()
            response = view(request)
            if isinstance(response, HttpResponse) and _is_worth_storing(request, response):
                with suppress(DatabaseError):  # the request has been carried out, so its response must still be sent
                    store.save(_answer_of(request, digest, response))
            return response
    except Refused as refusal:
        return JsonResponse(refusal.as_json(), status=refusal.status)
    except _StillAnswering:
        response = respond_bare(request, HTTPStatus.SERVICE_UNAVAILABLE, error_for(HTTPStatus.SERVICE_UNAVAILABLE))
        response["Retry-After"] = _WAIT_SECONDS
        return response


def _may_replay(request: HttpRequest, digest: str, stored: _Answer) -> bool:
    if stored.needs_login and not _is_logged_in(request):  # a revoked token must not read an old recovery code
        return False
    if not is_api(request):
        # Comparing cookies stops another site from planting its own log-in, and a computer's next user from reading.
        return stored.request_digest == digest and _browser_id(request.COOKIES) in stored.browsers
    if stored.request_digest != digest:
        raise Conflict("idempotency_key_reused", _("This Idempotency-Key was used for another request."))
    return True


def _is_worth_storing(request: HttpRequest, response: HttpResponse) -> bool:
    """False if the request cannot have changed anything, as with a refusal or a download."""
    if response.status_code >= HTTPStatus.BAD_REQUEST or "Content-Disposition" in response:
        return False
    if is_api(request):
        return True
    if response.status_code == HTTPStatus.NO_CONTENT:  # a script's notification, which is meant to be sent many times
        return False
    # A visitor who is still anonymous has changed nothing. `get_user` is who they were; `request.user`, who they are.
    return hasattr(request, "user") and (request.user.is_authenticated or get_user(request).is_authenticated)


def _answer_of(request: HttpRequest, digest: str, response: HttpResponse) -> _Answer:
    cookies_after = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
    return _Answer(
        request_digest=digest,
        browsers=[_browser_id(request.COOKIES), _browser_id(cookies_after)],
        needs_login=_is_logged_in(request),
        status=response.status_code,
        headers=dict(response.items()),
        cookies=[cookie.OutputString() for cookie in response.cookies.values()],
        content=response.content,
    )


def _form_key(request: HttpRequest, digest: str) -> str | None:
    """All the forms on a page share the key from forms.js, so the digest is added to give each its own stored answer.

    A CSRF token stays the same after the Back button, when the user may really mean to send a form again. So only the
    latest form that was sent with a token has a stored answer.
    """
    if key := request.POST.get(_KEY_FIELD):
        return f"form {key} {digest}"
    token = request.POST.get(_CSRF_FIELD)
    return f"form {token}" if token else None


def _api_key(request: HttpRequest) -> str:
    """The header together with the caller's credential, so that two callers can choose the same key."""
    key = request.headers[HEADER]
    caller = request.headers.get("Authorization") or request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    shortest = 1 if caller else MIN_ANONYMOUS_KEY
    if not re.fullmatch(rf"[ -~]{{{shortest},{MAX_KEY}}}", key):
        message = _("An Idempotency-Key has %(least)d to %(most)d ASCII characters. Use a random UUID.")
        raise Refused("invalid_idempotency_key", message % {"least": shortest, "most": MAX_KEY})
    return f"api {key!r} {caller!r}"


def _request_digest(request: HttpRequest) -> str:
    """Hashes the URL and the body. A form is hashed field by field, because a multipart boundary differs each time."""
    digest = hashlib.sha256(f"{request.method} {request.get_full_path()}".encode())
    if request.content_type == "application/json":
        digest.update(request.body)
    fields = [(name, values) for name, values in request.POST.lists() if name not in (_KEY_FIELD, _CSRF_FIELD)]
    digest.update(ascii(fields).encode())
    for file in (file for name in request.FILES for file in request.FILES.getlist(name)):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()


def _browser_id(cookies: dict[str, str]) -> str:
    return ascii([cookies.get(name, "") for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)])


def _is_logged_in(request: HttpRequest) -> bool:
    """Asks the database whether the token or the session cookie that came with the request is valid now."""
    return token_of(request) is not None or browsers.is_logged_in(request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""))
