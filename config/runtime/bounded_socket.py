"""The limits on a socket that only the server can keep: the application sees neither frames nor buffers."""

# ruff: noqa: N802 - the names are Twisted's

import socket
from contextlib import suppress
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from accounts.site import bounds
from accounts.site.allowance import Allowance
from tables.consumers.inbox import FLOODED


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A client at fault is no longer parsed, but is still read for a moment, so that it can hear why it is closed."""

    _is_ignored = _has_lagged = False

    def __repr__(self) -> str:
        """Daphne logs this, and its own holds the table's id."""
        return "<socket>"

    def onOpen(self) -> None:
        super().onOpen()
        self._frames = Allowance(bounds.FRAME_BURST, bounds.FRAMES_PER_SECOND)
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
