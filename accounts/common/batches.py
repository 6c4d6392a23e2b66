"""Work for thousands of sockets, done in batches that share their queries: on demand, or periodically."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Final, Generic, TypeVar

from channels.db import database_sync_to_async

from accounts.common.errors import name_of_error

_MAX_ITEMS: Final = 100
_ENOUGH_ITEMS: Final = 10
_REST_PER_SECOND: Final = 5
_MAX_REST_SECONDS: Final = 0.3

Item = TypeVar("Item")
Key = TypeVar("Key")
Result = TypeVar("Result")

_logger = logging.getLogger(__name__)


class Batched(Generic[Item, Result]):
    """Wraps a function that takes a list of items, and returns a result for each. Await this with one item.

    The function runs in a thread. The items that arrive meanwhile make its next batch, so a lone item does not wait.
    A batch of one costs nearly as much as one of ten. So unless enough are waiting, it rests before the next: for a few
    milliseconds on an idle server, and for longer on a busy one.
    """

    def __init__(self, function: Callable[[list[Item]], Sequence[Result]]) -> None:
        self._function = database_sync_to_async(function)
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    async def __call__(self, item: Item) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, result))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        return await asyncio.shield(result)

    async def _run(self) -> None:
        while batch := self._waiting[:_MAX_ITEMS]:
            del self._waiting[:_MAX_ITEMS]
            began = time.monotonic()
            try:
                results = await self._function([item for item, _future in batch])
            except Exception as error:
                for _item, future in batch:
                    future.set_exception(error)
            else:
                for (_item, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
            if len(batch) + len(self._waiting) < _ENOUGH_ITEMS:
                await asyncio.sleep(min(_REST_PER_SECOND * (time.monotonic() - began), _MAX_REST_SECONDS))


class Rota(Generic[Key, Item]):
    """Keeps items by key, and calls `visit` with each of them every so many `seconds`, one batch at a time.

    Each batch has its own timer. So ten thousand items never block the event loop, and a few cost only one wake-up.
    """

    def __init__(self, visit: Callable[[list[Item]], Awaitable[None]], seconds: float, keys_per_batch: int) -> None:
        self._visit, self._seconds, self._keys_per_batch = visit, seconds, keys_per_batch
        self._batches: list[_Batch[Key, Item]] = []
        self._batch_of: dict[Key, _Batch[Key, Item]] = {}

    def __bool__(self) -> bool:
        return bool(self._batches)

    def __iter__(self) -> Iterator[Item]:
        return (item for batch in self._batches for item in batch.all())

    def get(self, key: Key) -> Sequence[Item]:
        return self._batch_of[key].items[key] if key in self._batch_of else ()

    def add(self, key: Key, item: Item) -> None:
        if key not in self._batch_of:
            with_room = [batch for batch in self._batches if len(batch.items) < self._keys_per_batch]
            self._batch_of[key] = with_room[0] if with_room else self._new_batch()
        self._batch_of[key].items.setdefault(key, []).append(item)

    def discard(self, key: Key, item: Item) -> None:
        if item not in self.get(key):
            return
        batch = self._batch_of[key]
        batch.items[key].remove(item)
        if not batch.items[key]:
            del batch.items[key], self._batch_of[key]
        if not batch.items:
            self._batches.remove(batch)
            batch.task.cancel()

    def hurry(self) -> None:
        """Visits every batch once more, within a second."""
        for number, batch in enumerate(self._batches):
            batch.task.get_loop().call_later(number / len(self._batches), batch.hurried.set)

    def _new_batch(self) -> "_Batch[Key, Item]":
        self._batches.append(batch := _Batch[Key, Item]())
        batch.task = asyncio.create_task(self._repeat(batch))
        return batch

    async def _repeat(self, batch: "_Batch[Key, Item]") -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + self._seconds
        while True:
            try:
                async with asyncio.timeout_at(due):
                    await batch.hurried.wait()
            except TimeoutError:
                due = max(due + self._seconds, loop.time())
            batch.hurried.clear()
            try:
                await self._visit(batch.all())
            except Exception as error:
                _logger.warning("%s failed, and will be tried again: %s", self._visit.__name__, name_of_error(error))


class _Batch(Generic[Key, Item]):
    task: asyncio.Task[None]

    def __init__(self) -> None:
        self.items: dict[Key, list[Item]] = {}
        self.hurried = asyncio.Event()

    def all(self) -> list[Item]:
        return [item for items in self.items.values() for item in items]
