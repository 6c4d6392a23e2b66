"""Daphne. Importing this module installs Twisted's reactor."""

import gc
import threading
from collections.abc import Callable
from typing import Final

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from config.asgi import application

_MAX_MESSAGE_BYTES: Final = 64 * 1024


def run(host: str, port: int, *, when_ready: Callable[[], None]) -> None:
    """Serves until a signal stops it."""
    server = Server(
        application,
        endpoints=[f"{endpoint}:backlog=1024" for endpoint in build_endpoint_description_strings(host, port)],
        signal_handlers=threading.current_thread() is threading.main_thread(),
        websocket_max_message_size=_MAX_MESSAGE_BYTES,
        websocket_max_frame_size=_MAX_MESSAGE_BYTES,
        ready_callable=when_ready,
    )
    gc.freeze()  # what is loaded by now stays for good, so the collector need not walk it
    server.run()
