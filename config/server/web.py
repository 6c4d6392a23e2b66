"""Running Daphne. Importing this module installs Twisted's reactor."""

import asyncio
import socket
import threading
from collections.abc import Callable
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from accounts.common import bounds
from config.server import tuning
from config.server.address import cannot_listen
from config.server.limits import BoundedChannel, BoundedRequest, BoundedSocket
from config.server.routing import create_application

_PING_SECONDS: Final = 10  # between pings, and to wait for a pong; until then a dead connection counts as present
_CHECK_SECONDS: Final = 2
_CHECKED_AT_ONCE: Final = 25


class _Server(Server):  # type: ignore[misc]
    listen_failure: OSError | None = None

    def listen_error(self, failure: Any) -> None:
        """Daphne would log the error, and then exit as if it had succeeded."""
        self.listen_failure = failure.value.socketError
        self.stop()

    def timeout_checker(self) -> None:
        """Spread the pings over time. Daphne would ping all sockets at once, which delays every move."""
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
    """Serve at the address of the `reserved` socket until a signal arrives."""
    host, port = reserved.getsockname()[:2]

    def get_ready() -> None:
        _install_limits(server)
        when_ready()

    server = _Server(
        create_application(),
        endpoints=[f"{endpoint}:backlog=1024" for endpoint in build_endpoint_description_strings(host, port)],
        signal_handlers=threading.current_thread() is threading.main_thread(),
        websocket_max_message_size=bounds.MESSAGE_BYTES,
        websocket_max_frame_size=bounds.MESSAGE_BYTES,
        ping_interval=_PING_SECONDS,
        ping_timeout=_PING_SECONDS,
        ready_callable=get_ready,
    )
    tuning.tune_process()
    reserved.close()
    server.run()
    if server.listen_failure:
        raise cannot_listen(host, port, server.listen_failure)


def _install_limits(server: Server) -> None:
    """Daphne creates its factories as it starts, and has no setting for their protocol classes."""
    build_protocol = server.http_factory.buildProtocol

    def build_bounded(address: object) -> object:
        protocol = build_protocol(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    server.http_factory.protocol = BoundedChannel
    server.http_factory.buildProtocol = build_bounded
    server.ws_factory.protocol = BoundedSocket
    server.ws_factory.setProtocolOptions(closeHandshakeTimeout=bounds.CLOSING_SECONDS)
