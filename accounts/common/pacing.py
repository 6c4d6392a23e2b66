"""Long work in a process that also serves moves. Python runs one thread at a time, so such work must take rests."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, TypeVar

from django.db import connection

_WORK_SECONDS: Final = 0.002
_MAX_REST_SECONDS: Final = 0.02

T = TypeVar("T")


def paced(items: Iterable[T]) -> Iterator[T]:
    """Yields the items. After every few milliseconds of the loop's work, it rests for as long again.

    Inside a transaction it never rests, because other writers would have to wait.
    """
    began = time.perf_counter()
    for item in items:
        if (worked := time.perf_counter() - began) > _WORK_SECONDS:
            if not connection.in_atomic_block:
                time.sleep(min(worked, _MAX_REST_SECONDS))
            began = time.perf_counter()
        yield item


def batched(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[first : first + size] for first in range(0, len(items), size))
