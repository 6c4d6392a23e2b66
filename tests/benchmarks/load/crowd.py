"""The clients: each table's people hold a socket each, and between them make one move every few seconds."""

import asyncio
import gc
import secrets
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from random import Random
from time import perf_counter

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from engine.catalog import GAMES

GAME = GAMES["classic"]
PERIOD = 4
PATIENCE = 20


class Message(msgspec.Struct):
    """Only the fields of a message that we need, because the clients share the machine with the servers."""

    type: str
    version: int = 0
    turn_id: str = ""
    view: msgspec.Raw = msgspec.Raw(b"null")


class Turn(msgspec.Struct):
    seat: int
    turn: list[int]


class Table:
    def __init__(self, sockets):
        self.sockets, self.latest = sockets, [Message("snapshot", -1)] * len(sockets)
        self._awaited, self._arrived = None, None

    async def listen(self, seat):
        with suppress(ConnectionClosed):
            async for text in self.sockets[seat]:
                message = msgspec.json.decode(text, type=Message)
                assert message.type != "error", text
                if message.type in {"snapshot", "echo"}:
                    self.latest[seat] = message
                    if self._arrived and not self._arrived.done() and self._version(min) > self._awaited:
                        self._arrived.set_result(perf_counter())

    async def move(self):
        """Seconds from sending a move until the last seat has it; None if it is not a person's turn."""
        if not (choice := self.choose()):
            return None
        socket, message = choice
        self._awaited, self._arrived = self._version(max), asyncio.get_running_loop().create_future()
        sent = perf_counter()
        await socket.send(msgspec.json.encode(message), text=True)
        return await asyncio.wait_for(self._arrived, PATIENCE) - sent

    def choose(self):
        for socket, snapshot in zip(self.sockets, self.latest, strict=True):
            turn = msgspec.json.decode(snapshot.view, type=Turn | None)
            if turn and turn.seat in turn.turn and snapshot.version == self._version(max):
                action = GAME.hints(msgspec.json.decode(snapshot.view, type=GAME.view_type))[0]
                return socket, {
                    "type": "action",
                    "id": secrets.token_hex(8),
                    "turn_id": snapshot.turn_id,
                    "action": action,
                }
        return None

    def _version(self, which):
        return which(message.version for message in self.latest)


class EchoTable(Table):
    def choose(self):
        action = {"type": "play", "cards": ["3s", "3h"]}
        return self.sockets[0], {"type": "echo", "version": self._version(max) + 1, "turn_id": "1", "action": action}


@asynccontextmanager
async def seated(ports, seating, kind=Table):
    """Sockets go to the web processes in turn, so that a table's people are on different ones."""
    gate, next_port = asyncio.Semaphore(20), cycle(ports)

    async def open_socket(table_id, token):
        async with gate:
            url = f"ws://127.0.0.1:{next(next_port)}/ws/v1/tables/{table_id}/"
            headers = {"Authorization": f"Bearer {token}"}
            return await connect(url, additional_headers=headers, compression=None, ping_interval=None, proxy=None)

    async def open_table(table_id, tokens):
        return kind([await open_socket(table_id, token) for token in tokens])

    tables = await asyncio.gather(*(open_table(*each) for each in seating))
    async with asyncio.TaskGroup() as listeners:
        for table in tables:
            for seat in range(len(table.sockets)):
                listeners.create_task(table.listen(seat))
        gc.freeze()  # a pause of the clients' own collector would count as the server's latency
        try:
            yield tables
        finally:
            for table in tables:
                for socket in table.sockets:
                    socket.transport.abort()


async def play(tables, seconds, period=PERIOD):
    """Returns the latency of every move. A table moves at a fixed rate, however slow the last answer was."""
    latencies, start, chance = [], perf_counter(), Random(0)

    async def keep_playing(table, due):
        while due < start + seconds:
            await asyncio.sleep(due - perf_counter())
            if (latency := await table.move()) is not None:
                latencies.append(latency)
            due += period

    await asyncio.gather(*(keep_playing(table, start + chance.uniform(0, period)) for table in tables))
    return sorted(latencies)
