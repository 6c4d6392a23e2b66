"""Lets many coroutines share the queries of one call. When thousands of sockets connect at once, each costs little."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Final, Generic, TypeVar

from channels.db import database_sync_to_async

_MAX_ITEMS: Final = 100

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batched(Generic[Item, Result]):
    """Wraps a function that takes a list of items, and returns a result for each. Await this with one item.

    The function runs in a thread. The items that arrive meanwhile make its next batch, so a lone item does not wait.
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
            try:
                results = await self._function([item for item, _future in batch])
            except Exception as error:
                for _item, future in batch:
                    future.set_exception(error)
            else:
                for (_item, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
