"""Limits on the size and speed of HTTP requests.

Only the server can enforce these, because Daphne reads a whole body before Django sees it.
"""

# ruff: noqa: N802 - the names are Twisted's

import asyncio
import time
from http import HTTPStatus
from typing import Any, Final

from daphne.http_protocol import WebRequest
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from twisted.web.http import HTTPChannel

from accounts.common import bounds, error_views
from accounts.common.error_views import error_for, is_api
from accounts.common.middleware import client_language, page_language

# Many clients read nothing until they have sent everything. If we closed at once, they would not see the error.
_LINGER_SECONDS: Final = 10


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """One HTTP request, which may be neither too large nor too slow."""

    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._parsePOSTFormSubmission = (
            False  # Twisted would parse each form on the event loop, and Django parses it again
        )
        self._due_at: float | None = time.monotonic() + bounds.REQUEST_SECONDS

    def __repr__(self) -> str:
        """Daphne logs this. Twisted's version shows the URL, which may contain secrets."""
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
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")  # it would let the client add a prefix to every link
        channel = self.channel
        super().requestReceived(command, path, version)
        if self.transport is None:  # it has become a socket
            channel.requests.clear()  # break a cycle, which only a full garbage collection would free

    def check_timeouts(self) -> None:
        super().check_timeouts()
        if self._due_at is not None and time.monotonic() > self._due_at:
            self.transport.abortConnection()

    def _backlog(self) -> int:
        """The bytes of earlier responses that the client has not read, and of later requests that it has sent."""
        unread = len(self.transport.dataBuffer) - self.transport.offset + self.transport._tempDataLen
        return int(unread + len(self.channel._buffer))

    def _refuse(self) -> None:
        self._is_refused = True
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would go on to ask for the body
        self.channel.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


class BoundedChannel(HTTPChannel):
    """One HTTP connection. It answers a malformed or oversized request with our usual translated error."""

    _is_refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self._is_refused:
            super().dataReceived(data)  # type: ignore[no-untyped-call]

    def lineLengthExceeded(self, line: bytes) -> None:
        """For a header that is too long, Twisted would close the connection without a response."""
        self.refuse(HTTPStatus.BAD_REQUEST)

    def _respondToBadRequestAndDisconnect(self) -> None:
        self.refuse(HTTPStatus.BAD_REQUEST)

    def refuse(self, status: HTTPStatus) -> None:
        """Send an error, and discard whatever else the client sends."""
        transport: Any = self.transport
        self._is_refused, self._buffer = True, b""
        transport.write(_refusal(self._partial_request(), status))
        transport.loseWriteConnection()
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, transport.abortConnection)

    def _partial_request(self) -> HttpRequest:
        """The path, language and cookies received so far. They decide the error's format and language."""
        request = HttpRequest()
        request.path_info = getattr(self, "_path", b"").decode("latin-1")
        if self.requests:
            header = self.requests[-1].getHeader
            request.META["HTTP_ACCEPT_LANGUAGE"] = (header(b"Accept-Language") or b"").decode("latin-1")
            request.COOKIES = parse_cookie((header(b"Cookie") or b"").decode("latin-1"))
        return request


def _refusal(request: HttpRequest, status: HTTPStatus) -> bytes:
    with translation.override(client_language(request) if is_api(request) else page_language(request)):
        response = error_views.respond_bare(request, status, error_for(status))
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    return b"HTTP/1.1 %d %b\r\n%b" % (status, status.phrase.encode(), response.serialize())
