"""A channel layer for one process. Unlike Channels' own, it is thread-safe and does not slow with more sockets."""

import asyncio
import secrets
import threading
from collections import defaultdict, deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class _Mailbox:
    """One channel's messages, used only on one event loop. When it is full, the oldest message is dropped."""

    def __init__(self, capacity: int) -> None:
        self.loop = asyncio.get_running_loop()
        self._messages: deque[Message] = deque(maxlen=capacity)
        self._filled = asyncio.Event()

    def put(self, message: Message) -> None:
        self._messages.append(dict(message))
        self._filled.set()

    async def take(self) -> Message:
        while not self._messages:
            await self._filled.wait()
            self._filled.clear()
        return self._messages.popleft()


class ThreadSafeChannelLayer(BaseChannelLayer):
    """A channel exists until the asyncio task that created it ends. A message to an unknown channel is dropped."""

    extensions = ["groups", "flush"]

    def __init__(self, capacity: int = 100) -> None:
        super().__init__(capacity=capacity)
        self._lock = threading.Lock()
        self._mailboxes: dict[str, _Mailbox] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "specific") -> str:
        channel = f"{prefix}.local!{secrets.token_hex(12)}"
        self._mailboxes[channel] = _Mailbox(self.capacity)
        if owner := asyncio.current_task():
            owner.add_done_callback(lambda _task: self._mailboxes.pop(channel, None))
        return channel

    async def send(self, channel: str, message: Message) -> None:
        self._deliver([channel], message)

    async def receive(self, channel: str) -> Message:
        return await self._mailboxes[channel].take()

    async def group_add(self, group: str, channel: str) -> None:
        with self._lock:
            self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        with self._lock:
            members = self._groups.get(group, set())
            members.discard(channel)
            if not members:
                self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self.group_send_now(group, message)

    def group_send_now(self, group: str, message: Message) -> None:
        with self._lock:
            members = tuple(self._groups.get(group, ()))
        self._deliver(members, message)

    async def flush(self) -> None:
        with self._lock:
            self._groups.clear()

    def _deliver(self, channels: Iterable[str], message: Message) -> None:
        """Waking an event loop costs a system call, so each loop is woken once for all its mailboxes."""
        by_loop = defaultdict(list)
        for mailbox in filter(None, map(self._mailboxes.get, channels)):
            by_loop[mailbox.loop].append(mailbox)
        for loop, mailboxes in by_loop.items():
            with suppress(RuntimeError):  # the readers' loop has closed
                loop.call_soon_threadsafe(_put_in_each, mailboxes, dict(message))


def _put_in_each(mailboxes: list[_Mailbox], message: Message) -> None:
    for mailbox in mailboxes:
        mailbox.put(message)
