"""The limits on a request that only the server can keep: Daphne takes in a whole body before Django sees any."""

# ruff: noqa: N802 - the names are Twisted's

import asyncio
import socket
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Final

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from twisted.web.http import HTTPChannel

from accounts.common import bounds, error_views
from accounts.common.bounds import TokenBucket
from accounts.common.error_views import error_for, is_api
from accounts.common.middleware import client_language, page_language
from tables.sockets.limits import FLOODED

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
        response = error_views.respond_bare(request, status, error_for(status))
    response["Content-Length"], response["Connection"] = len(response.content), "close"
    return b"HTTP/1.1 %d %b\r\n%b" % (status, status.phrase.encode(), response.serialize())


# WAS: The limits on a socket that only the server can keep: the application sees neither frames nor buffers.


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A client at fault is no longer parsed, but is still read for a moment, so that it can hear why it is closed."""

    _is_ignored = _has_lagged = False

    def __repr__(self) -> str:
        """Daphne logs this, and its own holds the table's id."""
        return "<socket>"

    def onOpen(self) -> None:
        super().onOpen()
        self._frames = TokenBucket(bounds.FRAME_BURST, bounds.FRAMES_PER_SECOND)
        # Left to itself, the kernel would keep megabytes more for a client that never reads.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, bounds.BACKLOG_BYTES // 2)
        self.transport.bufferSize = bounds.BACKLOG_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(_Overflow(self), streaming=True)

    def dataReceived(self, data: bytes) -> None:
        if self.state == self.STATE_CONNECTING and len(self.data) > bounds.MESSAGE_BYTES:
            self.dropConnection(abort=True)
        elif not self._is_ignored:
            super().dataReceived(data)

    def processData(self) -> bool:
        return not self._is_ignored and bool(super().processData())

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        if not self._is_ignored and not self._frames.take(1 + self.current_frame.length // bounds.FRAME_UNIT_BYTES):
            self._is_ignored = True
            self.application_queue.put_nowait({"type": FLOODED})

    def serverSend(self, content: bytes | str, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:  # the application hears of a closing only when it is over
            super().serverSend(content, binary)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Twisted would first ask the kernel whether there is room, which costs more than the write itself."""
        if self.transport.connected and not self._has_lagged:
            with suppress(OSError):  # no room after all, or the line is dead: Twisted deals with both
                data = data[self.transport.getHandle().send(data) :]
        if data:
            self._has_lagged = True  # from now on nothing may overtake what Twisted holds
            super().sendData(data, sync, chopsize)

    def sendCloseFrame(self, *args: Any, **kwargs: Any) -> None:
        super().sendCloseFrame(*args, **kwargs)
        if self._is_ignored and self.state == self.STATE_CLOSING:  # we shall not see its answer
            self.transport.loseWriteConnection()

    def _fail_connection(self, code: int = 1001, reason: str = "") -> None:
        """Autobahn would hang up without a word on a frame that is malformed or too long."""
        self._is_ignored = self.failedByMe = True
        self.sendCloseFrame(code=code)


class _Overflow:
    """Twisted asks a producer to pause when the transport's buffer is full, so watching it costs a move nothing."""

    def __init__(self, protocol: BoundedSocket) -> None:
        self._protocol = protocol

    def pauseProducing(self) -> None:
        self._protocol.dropConnection(abort=True)

    def resumeProducing(self) -> None:
        pass

    def stopProducing(self) -> None:
        pass
