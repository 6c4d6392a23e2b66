"""The garbage collector of a web process, where a pause holds up every table."""

import asyncio
import gc
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from accounts.common import bounds
from config.asgi import application
from config.server.address import cannot_listen
from config.server.limits import BoundedChannel, BoundedRequest, BoundedSocket

_PING_SECONDS: Final = 10  # between pings, and for the answer: until then a dead phone counts as present
_CHECK_SECONDS: Final = 2
_CHECKED_AT_ONCE: Final = 25


class _Pauses:
    """In the CPU time of the collecting thread, so that a busy machine is not taken for a slow collector."""

    def __init__(self) -> None:
        self.longest = self._began = 0.0

    def note(self, phase: str, _details: dict[str, Any]) -> None:
        if phase == "start":
            self._began = time.thread_time()
        else:
            self.longest = max(self.longest, time.thread_time() - self._began)


_pauses = _Pauses()


def tune() -> None:
    gc.freeze()  # what is loaded by now stays for good, so the collector need not walk it
    gc.set_threshold(10_000, 10, 100)  # a full collection walks every socket, and play leaves few cycles
    gc.callbacks.append(_pauses.note)


def longest_pause() -> float:
    """In seconds, since `tune`."""
    return _pauses.longest


# WAS: Daphne. Importing this module installs Twisted's reactor.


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
    tune()
    sys.setswitchinterval(0.001)  # a move gives up the GIL for each statement, and would wait 5 ms to get it back
    if sys.platform != "win32":
        resource = import_module("resource")
        _usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the usual 1,024 files would be 1,024 sockets
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536), most))
