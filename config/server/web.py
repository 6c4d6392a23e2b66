"""Running Daphne. Importing this module installs Twisted's reactor."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from accounts.common import bounds
from config.server import tuning
from config.server.address import cannot_listen
from config.server.limits import BoundedChannel, BoundedRequest
from config.server.routing import create_application
from config.server.sockets import BoundedSocket, Inbox
from tables.live import lag

_BACKLOG: Final = 4096  # connections that the kernel holds for us, when a whole hall reconnects at once
_ACCEPTED_AT_ONCE: Final = 12
_HANDSHAKE_SECONDS: Final = 30  # for us to answer: a client that we drop comes straight back, and costs us twice
_CHECK_SECONDS: Final = 2
_CHECKED_AT_ONCE: Final = 500

_logger = logging.getLogger(__name__)


class _Server(Server):  # type: ignore[misc]
    """Daphne's server, changed so that nothing visits all the connections at once. That would delay every move."""

    listen_failure: OSError | None = None

    def listen_success(self, port: Any) -> None:
        """Twisted would let a crowd in ever faster, and then read all their requests before the next move."""
        super().listen_success(port)
        accept = port.doRead

        def accept_a_few() -> None:
            port.numberAccepts = _ACCEPTED_AT_ONCE
            accept()

        port.doRead = accept_a_few

    def listen_error(self, failure: Any) -> None:
        """Daphne would log the error, and then exit as if it had succeeded."""
        self.listen_failure = failure.value.socketError
        self.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Inbox | asyncio.Queue[Any]:
        """A socket gets our own queue, and two more functions in its scope."""
        events: Inbox | asyncio.Queue[Any]
        if isinstance(protocol, BoundedSocket):
            events = Inbox()
            scope |= {"write": protocol.write, "interrupt": events.interrupt}
        else:
            events = asyncio.Queue()
        task = asyncio.ensure_future(self.application(scope, events.get, partial(self.handle_reply, protocol)))
        task.add_done_callback(partial(self._application_ended, protocol))
        self.connections[protocol]["application_instance"] = task
        return events

    def protocol_disconnected(self, protocol: Any) -> None:
        details = self.connections.get(protocol)
        if details is not None and "application_instance" in details:
            details["disconnected"] = True  # the application ends by itself, once it hears of this
        else:
            self.connections.pop(protocol, None)

    def _application_ended(self, protocol: Any, task: asyncio.Task[None]) -> None:
        details = self.connections[protocol]
        del details["application_instance"]
        error = None if task.cancelled() else task.exception()
        if error:
            _logger.error("Exception inside application: %s", error, exc_info=error)
        if "disconnected" in details:
            del self.connections[protocol]
        elif error:
            protocol.handle_exception(error)

    def application_checker(self) -> None:
        """Daphne would look for ended applications every second. `_application_ended` hears of them instead."""

    def kill_all_applications(self) -> None:
        """Nothing needs them to end in order, because all that matters is in the database."""

    def timeout_checker(self) -> None:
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
        loop = asyncio.get_event_loop()
        tuning.tune_process(loop, lambda: len(server.connections))
        loop.call_soon(lag.watch_loop, loop)
        when_ready()

    server = _Server(
        create_application(),
        endpoints=[f"{endpoint}:backlog={_BACKLOG}" for endpoint in build_endpoint_description_strings(host, port)],
        signal_handlers=threading.current_thread() is threading.main_thread(),
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
        websocket_max_message_size=bounds.MESSAGE_BYTES,
        websocket_max_frame_size=bounds.MESSAGE_BYTES,
        ready_callable=get_ready,
    )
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
    BoundedSocket.share_options(server.ws_factory)
