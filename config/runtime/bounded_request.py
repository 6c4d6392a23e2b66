"""The limits on a request that only the server can keep: Daphne takes in a whole body before Django sees any."""

# ruff: noqa: N802 - the names are Twisted's

import asyncio
import time
from http import HTTPStatus
from typing import Any, Final

from daphne.http_protocol import WebRequest
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from twisted.web.http import HTTPChannel

from accounts.site import bounds, error_pages
from accounts.site.api_errors import error_for, is_api
from accounts.site.language import client_language, page_language

# Many clients read nothing until they have sent everything. Hanging up at once would lose them the refusal.
_LINGER_SECONDS: Final = 10


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._parsePOSTFormSubmission = False  # Twisted would parse each form on the event loop, for nobody
        self._due_at: float | None = time.monotonic() + bounds.REQUEST_SECONDS

    def __repr__(self) -> str:
        """Daphne logs this, and Twisted's own holds the URL with its secrets."""
        return "<request>"

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length is not None and length > bounds.BODY_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self._is_refused:
            return
        if self.content.tell() + len(data) > bounds.BODY_BYTES:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        self._due_at = None
        if self._is_refused:
            return
        if self._backlog() > bounds.BACKLOG_BYTES:
            self.transport.abortConnection()
            return
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")  # it would put the client's words before every link
        super().requestReceived(command, path, version)

    def check_timeouts(self) -> None:
        super().check_timeouts()
        if self._due_at is not None and time.monotonic() > self._due_at:
            self.transport.abortConnection()

    def _backlog(self) -> int:
        """Earlier answers that the client has not read, and later requests that it has already sent."""
        unread = len(self.transport.dataBuffer) - self.transport.offset + self.transport._tempDataLen
        return int(unread + len(self.channel._buffer))

    def _refuse(self) -> None:
        self._is_refused = True
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would go on to ask for the body
        self.channel.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


class BoundedChannel(HTTPChannel):
    """One client's connection."""

    _is_refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self._is_refused:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        """Twisted would hang up without a word on one header that is too long."""
        self.refuse(HTTPStatus.BAD_REQUEST)

    def _respondToBadRequestAndDisconnect(self) -> None:
        self.refuse(HTTPStatus.BAD_REQUEST)

    def refuse(self, status: HTTPStatus) -> None:
        """Answers, and throws away all else that the client sends."""
        transport: Any = self.transport
        self._is_refused, self._buffer = True, b""
        transport.write(_refusal(self._for_django(), status))
        transport.loseWriteConnection()
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, transport.abortConnection)

    def _for_django(self) -> HttpRequest:
        """As much of the request, so far as it has come, as it takes to choose the refusal's form and language."""
        request = HttpRequest()
        request.path_info = getattr(self, "_path", b"").decode("latin-1")
        if self.requests:
            header = self.requests[-1].getHeader
            request.META["HTTP_ACCEPT_LANGUAGE"] = (header(b"Accept-Language") or b"").decode("latin-1")
            request.COOKIES = parse_cookie((header(b"Cookie") or b"").decode("latin-1"))
        return request


def _refusal(request: HttpRequest, status: HTTPStatus) -> bytes:
    with translation.override(client_language(request) if is_api(request) else page_language(request)):
        response = error_pages.respond_bare(request, status, error_for(status))
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    return b"HTTP/1.1 %d %b\r\n%b" % (status, status.phrase.encode(), response.serialize())
