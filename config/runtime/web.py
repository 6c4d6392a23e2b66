"""Daphne. Importing this module installs Twisted's reactor."""

import asyncio
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from accounts.site import bounds
from config.asgi import application
from config.runtime import collector
from config.runtime.address import cannot_listen
from config.runtime.bounded_request import BoundedChannel, BoundedRequest
from config.runtime.bounded_socket import BoundedSocket

_PING_SECONDS: Final = 10  # between pings, and for the answer: until then a dead phone counts as present
_CHECK_SECONDS: Final = 2
_CHECKED_AT_ONCE: Final = 25


class _Server(Server):  # type: ignore[misc]
    refusal: OSError | None = None

    def listen_error(self, failure: Any) -> None:
        """Daphne would log it, and end as if all were well."""
        self.refusal = failure.value.socketError
        self.stop()

    def timeout_checker(self) -> None:
        """Daphne pings all the sockets that are due in one go, which holds up every move. This spreads them out."""
        loop, protocols = asyncio.get_running_loop(), list(self.connections)
        for start in range(0, len(protocols), _CHECKED_AT_ONCE):
            delay = _CHECK_SECONDS * start / len(protocols)
            loop.call_later(delay, self._check, protocols[start : start + _CHECKED_AT_ONCE])
        loop.call_later(_CHECK_SECONDS, self.timeout_checker)

    def _check(self, protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in self.connections:
                protocol.check_timeouts()


def run(reserved: socket.socket, *, when_ready: Callable[[], None]) -> None:
    """Serves in place of the `reserved` socket until a signal stops it."""
    host, port = reserved.getsockname()[:2]

    def get_ready() -> None:
        _bound(server)
        when_ready()

    server = _Server(
        application,
        endpoints=[f"{endpoint}:backlog=1024" for endpoint in build_endpoint_description_strings(host, port)],
        signal_handlers=threading.current_thread() is threading.main_thread(),
        websocket_max_message_size=bounds.MESSAGE_BYTES,
        websocket_max_frame_size=bounds.MESSAGE_BYTES,
        ping_interval=_PING_SECONDS,
        ping_timeout=_PING_SECONDS,
        ready_callable=get_ready,
    )
    _tune_process()
    reserved.close()
    server.run()
    if server.refusal:
        raise cannot_listen(host, port, server.refusal)


def _bound(server: Server) -> None:
    """Daphne makes its factories as it starts, and has no setting for what they build."""
    build_protocol = server.http_factory.buildProtocol

    def build_bounded(address: object) -> object:
        protocol = build_protocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    server.http_factory.protocol = BoundedChannel
    server.http_factory.buildProtocol = build_bounded
    server.ws_factory.protocol = BoundedSocket
    server.ws_factory.setProtocolOptions(closeHandshakeTimeout=bounds.CLOSING_SECONDS)


def _tune_process() -> None:
    collector.tune()
    sys.setswitchinterval(0.001)  # a move gives up the GIL for each statement, and would wait 5 ms to get it back
    if sys.platform != "win32":
        resource = import_module("resource")
        _usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the usual 1,024 files would be 1,024 sockets
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
