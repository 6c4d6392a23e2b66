"""Just enough WebSocket and HTTP for the load. A library's client would take more of the cores than the server does."""

import asyncio
import re
import ssl
from typing import NamedTuple

_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}
_read_buffer = memoryview(bytearray(65536))  # all the sockets share it, since each read is handled at once

FAILURES = (OSError, EOFError)  # they include a time-out


class Address(NamedTuple):
    """A port on loopback, and the name that requests give for it."""

    port: int
    host: str = "127.0.0.1"
    tls: ssl.SSLContext | None = None

    def head(self, method, path, headers):
        authority = f"{self.host}:{self.port}"
        headers = {"Host": authority, "Origin": f"{'https' if self.tls else 'http'}://{authority}", **headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()


class Socket(asyncio.BufferedProtocol):
    """A WebSocket. It answers pings, and passes each message to `on_message` as bytes."""

    def __init__(self, on_message):
        self._on_message, self._unread = on_message, b""
        self._is_upgraded, self.is_lost = False, False
        self._first_message = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, address, path, headers, on_message):
        """Returns when the first message has come, since the server may accept a socket long before it serves it."""
        socket, loop = cls(on_message), asyncio.get_running_loop()
        await loop.create_connection(lambda: socket, "127.0.0.1", address.port, ssl=address.tls)
        socket._transport.write(address.head("GET", path, headers | _UPGRADE))
        try:
            await socket._first_message
        except asyncio.CancelledError:
            socket.abort()
            raise
        return socket

    def send(self, payload, opcode=_TEXT):
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        if not self.is_lost:
            self._transport.write(bytes([0x80 | opcode]) + length + bytes(4) + payload)  # a mask of 0 changes nothing

    def abort(self):
        self._transport.abort()

    def connection_made(self, transport):
        self._transport = transport

    def connection_lost(self, _error):
        self.is_lost = True
        if not self._first_message.done():
            self._first_message.set_exception(ConnectionError(self._unread[:40]))

    def get_buffer(self, _size_hint):
        return _read_buffer

    def buffer_updated(self, size):
        self._unread += _read_buffer[:size]
        if not self._is_upgraded:
            if b"\r\n\r\n" not in self._unread:
                return
            if not self._unread.startswith(b"HTTP/1.1 101"):
                self.abort()
                return
            self._is_upgraded, self._unread = True, self._unread.partition(b"\r\n\r\n")[2]
        while len(data := self._unread) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                return
            self._unread = data[end:]
            self._handle(data[0] & 0x0F, data[start:end])

    def _handle(self, opcode, payload):
        if opcode == _PING:
            self.send(payload, _PONG)
        elif opcode == _CLOSE:
            self.abort()
        else:
            self._on_message(payload)
            if not self._first_message.done():
                self._first_message.set_result(None)


class Response(NamedTuple):
    status: int
    head: bytes
    body: bytes

    def header(self, name):
        found = re.search(rb"\r\n%b: *([^\r]*)" % name.encode(), self.head, re.IGNORECASE)
        return found and found[1].decode()


class Http:
    """One person's HTTP connection, as a context manager. It is kept between requests, unless the server closes it."""

    def __init__(self, address, headers):
        self._address, self._headers = address, headers
        self._reader = self._writer = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._close()

    async def ask(self, method, path, body=b"", headers=None):
        if self._writer is None or self._reader.at_eof():
            self._close()
            port, tls = self._address.port, self._address.tls
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", port, ssl=tls)
        content = {"Content-Type": "application/json", "Content-Length": len(body)} if method == "POST" else {}
        self._writer.write(self._address.head(method, path, self._headers | content | (headers or {})) + body)
        try:
            head = await self._reader.readuntil(b"\r\n\r\n")
            response = Response(int(head[9:12]), head, b"")
            response = response._replace(body=await self._read_body(response))
        except BaseException:
            self._close()
            raise
        if response.header("Connection") == "close":
            self._close()
        return response

    async def _read_body(self, response):
        if not response.header("Transfer-Encoding"):
            return await self._reader.readexactly(int(response.header("Content-Length") or 0))
        body, size = b"", None
        while size != 0:
            size = int(await self._reader.readuntil(b"\r\n"), 16)
            body += (await self._reader.readexactly(size + 2))[:-2]
        return body

    def _close(self):
        if self._writer:
            self._writer.transport.abort()
        self._writer = None
