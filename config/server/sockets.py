"""The server's end of a WebSocket: its limits, its pings, and short cuts for reading and writing frames.

Only the server can enforce these limits, because consumers never see frames, and Daphne would queue without end.
"""

# ruff: noqa: N802 - the names are Twisted's

import asyncio
import socket
import time
from contextlib import suppress
from typing import Any, Final

from daphne.ws_protocol import WebSocketProtocol

from accounts.common import bounds
from accounts.common.bounds import TokenBucket
from tables.sockets.limits import FLOODED, PING_SECONDS

Event = dict[str, Any]

# A ping usually goes with a heartbeat, which saves a system call.
_SILENCE_BEFORE_PING: Final = PING_SECONDS - 1
_SILENCE_BEFORE_LONE_PING: Final = PING_SECONDS + 2

_EVENT_BYTES: Final = 1024  # the memory that we assume an empty event takes

# A frame's first byte, when it is a whole message. See RFC 6455, section 5.2.
_TEXT: Final = 0x81
_PING: Final = 0x89
_PONG: Final = 0x8A
_MASKED: Final = 0x80
_TWO_BYTE_LENGTH: Final = 126
_EIGHT_BYTE_LENGTH: Final = 127


class Inbox:
    """The events of one socket that its consumer has not yet taken. It replaces Daphne's queue.

    We count messages as they arrive, not as they are answered, because a flood of slow requests would otherwise never
    reach the rate limit. A message over the limit is marked `excess`.
    """

    __slots__ = ("_events", "_has_ended", "_messages", "_reader", "_refusals", "_unanswered_bytes")

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._reader: asyncio.Future[None] | None = None
        self._messages = TokenBucket(bounds.MESSAGE_BURST, bounds.MESSAGES_PER_SECOND)
        self._refusals = TokenBucket(bounds.MESSAGE_BURST, bounds.REFUSALS_PER_SECOND)
        self._unanswered_bytes, self._has_ended = 0, False

    async def get(self) -> Event:
        while not self._events:
            self._reader = asyncio.get_running_loop().create_future()
            await self._reader
        event = self._events.pop(0)
        self._unanswered_bytes -= _size(event)
        return event

    def put_nowait(self, event: Event) -> None:
        if event["type"] != "websocket.receive":
            self._has_ended |= event["type"] == "websocket.disconnect"
            self._append(event)
        elif not self._has_ended:
            event["excess"] = not self._messages.take()
            if self._unanswered_bytes > bounds.UNANSWERED_BYTES or (event["excess"] and not self._refusals.take()):
                self.interrupt(FLOODED)
            else:
                self._append(event)

    def interrupt(self, event_type: str) -> None:
        """Drops the messages that wait and all later ones, and tells the consumer why."""
        if not self._has_ended:
            self._has_ended = True
            self._events = [event for event in self._events if event["type"] != "websocket.receive"]
            self._append({"type": event_type})

    def _append(self, event: Event) -> None:
        self._unanswered_bytes += _size(event)
        self._events.append(event)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """One WebSocket. After a client breaks a limit, we discard its data for a moment, so it gets the close code."""

    CONFIG_ATTRS: list[str]
    application_queue: Inbox
    _is_ignored = _has_lagged = False
    _pinged_at: float | None = None  # of the ping that is not yet answered

    @classmethod
    def share_options(cls, factory: Any) -> None:
        """Autobahn would copy its options to each socket and format them for a log, which takes a millisecond."""
        for name in cls.CONFIG_ATTRS:
            setattr(cls, name, staticmethod(getattr(factory, name)))  # one of them is a function
        cls.CONFIG_ATTRS = []

    def __repr__(self) -> str:
        """Daphne logs this. Its own version shows the table's id, which is secret."""
        return "<socket>"

    def onOpen(self) -> None:
        self._heard_at = time.monotonic()
        self._frames = TokenBucket(bounds.FRAME_BURST, bounds.FRAMES_PER_SECOND)
        # By default, the kernel would buffer megabytes for a client that never reads.
        self.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, bounds.BACKLOG_BYTES // 2)
        self.transport.unregisterProducer()

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.is_closed = None  # break a cycle, which only a full garbage collection would free

    def check_timeouts(self) -> None:
        """Pings a silent client, and drops it if it stays silent. Daphne would also start a timer for each ping."""
        now = time.monotonic()
        if self.state != self.STATE_OPEN:  # Autobahn times the opening and the closing
            return
        if self._pinged_at is not None:
            if now - self._pinged_at > PING_SECONDS:
                self.dropConnection(abort=True)
        elif now - self._heard_at > _SILENCE_BEFORE_LONE_PING:
            self.write()

    # Reading

    def dataReceived(self, data: bytes) -> None:
        self._heard_at, self._pinged_at = time.monotonic(), None
        if self.state == self.STATE_CONNECTING and len(self.data) > bounds.MESSAGE_BYTES:
            self.dropConnection(abort=True)
        elif not self._is_ignored and not self._read_plain_frame(data):
            self._dataReceived(data)

    def _read_plain_frame(self, data: bytes) -> bool:
        """Takes the usual case, one short text or pong that arrives whole. Autobahn is slower, but reads anything."""
        if self.state != self.STATE_OPEN or self.data or self.current_frame or self.inside_message:
            return False
        payload = _payload_of(data)
        if payload is None:
            return False
        try:
            text = payload.decode()
        except UnicodeDecodeError:
            return False
        self._count_frame(len(payload))
        if data[0] == _TEXT:
            self.application_queue.put_nowait({"type": "websocket.receive", "text": text})
        return True

    def processData(self) -> bool:
        return not self._is_ignored and bool(super().processData())

    def onFrameBegin(self) -> None:
        super().onFrameBegin()
        self._count_frame(self.current_frame.length)

    def _count_frame(self, length: int) -> None:
        if not self._is_ignored and not self._frames.take(1 + length // bounds.FRAME_UNIT_BYTES):
            self._is_ignored = True
            self.application_queue.interrupt(FLOODED)

    # Writing

    def write(self, *messages: bytes) -> None:
        """Sends text messages in one system call, with any ping that is due. To consumers it is `scope["write"]`."""
        if self.state != self.STATE_OPEN:  # the consumer learns of a close only when it is complete
            return
        frames, now = b"".join(map(_text_frame, messages)), time.monotonic()
        if self._pinged_at is None and now - self._heard_at > _SILENCE_BEFORE_PING:
            frames, self._pinged_at = frames + bytes([_PING, 0]), now
        self.sendData(frames)

    def serverSend(self, content: str, binary: bool = False) -> None:
        self.write(content.encode())

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Write directly. Twisted would first ask the kernel whether there is room, which costs more than the write."""
        if self.transport.connected and not self._has_lagged:
            with suppress(OSError):  # the buffer is full or the connection is dead: Twisted handles both
                data = data[self.transport.getHandle().send(data) :]
        if data:
            self._has_lagged = True  # later data must also go through Twisted's buffer, to stay in order
            super().sendData(data, sync, chopsize)
            if _unsent_bytes(self.transport) > bounds.BACKLOG_BYTES:  # the client does not read
                self.dropConnection(abort=True)

    def sendCloseFrame(self, *args: Any, **kwargs: Any) -> None:
        super().sendCloseFrame(*args, **kwargs)
        if self._is_ignored and self.state == self.STATE_CLOSING:  # we will not read the client's close frame
            self.transport.loseWriteConnection()

    def _fail_connection(self, code: int = 1001, reason: str = "") -> None:
        """For a malformed or oversized frame, Autobahn would drop the connection without a close code."""
        self._is_ignored = self.failedByMe = True
        self.sendCloseFrame(code=code)


def _unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _size(event: Event) -> int:
    return _EVENT_BYTES + len(event.get("text") or event.get("bytes") or "")


def _text_frame(payload: bytes) -> bytes:
    length = len(payload)
    if length < _TWO_BYTE_LENGTH:
        return bytes([_TEXT, length]) + payload
    if length < 1 << 16:
        return bytes([_TEXT, _TWO_BYTE_LENGTH]) + length.to_bytes(2) + payload
    return bytes([_TEXT, _EIGHT_BYTE_LENGTH]) + length.to_bytes(8) + payload


def _payload_of(frame: bytes) -> bytes | None:
    """Unmasks a text or a pong. Returns None unless `frame` is exactly one such frame, and under 64 KiB."""
    length = len(frame) - 6
    if 0 <= length < _TWO_BYTE_LENGTH and frame[0] in (_TEXT, _PONG) and frame[1] == _MASKED | length:
        mask, masked = frame[2:6], frame[6:]
    elif frame.startswith(bytes([_TEXT, _MASKED | _TWO_BYTE_LENGTH])):
        mask, masked = frame[4:8], frame[8:]
        if not _TWO_BYTE_LENGTH <= int.from_bytes(frame[2:4]) == len(masked):
            return None
    else:
        return None
    key = (mask * (len(masked) // 4 + 1))[: len(masked)]
    return (int.from_bytes(masked) ^ int.from_bytes(key)).to_bytes(len(masked))
