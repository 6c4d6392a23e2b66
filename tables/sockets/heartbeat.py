"""The heartbeats of all this process's connections to tables."""

from contextlib import suppress
from datetime import timedelta
from typing import Final, Protocol

from accounts.common.batches import Rota
from accounts.common.queries import rows_by_key
from tables.live import presence
from tables.models import Table
from tables.sockets.base import in_thread

HEARTBEAT: Final = timedelta(seconds=10)
_TABLES_PER_BATCH: Final = 70


class Socket(Protocol):
    @property
    def connection(self) -> presence.Connection: ...

    async def heartbeat(self, version: int) -> None: ...


class Heartbeats:
    """One query tells a whole batch of connections whether they have missed a version."""

    def __init__(self) -> None:
        self._by_table = Rota[str, Socket](_send_heartbeats, HEARTBEAT.total_seconds(), _TABLES_PER_BATCH)

    def hurry(self) -> None:
        """Sends everybody a heartbeat within a second. Call it when pushes may have been lost."""
        self._by_table.hurry()

    def add(self, socket: Socket) -> None:
        self._by_table.add(socket.connection.table_id, socket)

    def discard(self, socket: Socket) -> None:
        self._by_table.discard(socket.connection.table_id, socket)

    def other_connections(self, connection: presence.Connection) -> list[presence.Connection]:
        """The same person's other connections to that table in this process."""
        others = (socket.connection for socket in self._by_table.get(connection.table_id))
        return [other for other in others if other.user_id == connection.user_id and other != connection]


async def _send_heartbeats(sockets: list[Socket]) -> None:
    versions = await in_thread(_mark_present_and_get_versions, [socket.connection for socket in sockets])
    for socket in sockets:
        with suppress(Exception):  # a socket that just closed, or a damaged table, must not stop the others
            await socket.heartbeat(versions[socket.connection.table_id])


def _mark_present_and_get_versions(connections: list[presence.Connection]) -> dict[str, int]:
    presence.mark_connected(connections, HEARTBEAT * 2)
    return dict(rows_by_key(Table, {connection.table_id for connection in connections}, "id, version"))


heartbeats = Heartbeats()
