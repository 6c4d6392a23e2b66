"""The transaction to use for writes that compete with players' moves."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import DEFAULT_DB_ALIAS, connections, transaction


class _WriteLock:
    """A lock with two queues. Moves go first, but one other writer follows each of their turns, so none starves."""

    def __init__(self) -> None:
        self._guard = threading.Lock()
        self._moves: deque[threading.Event] = deque()
        self._others: deque[threading.Event] = deque()
        self._is_held = False

    def acquire(self, *, for_moves: bool) -> None:
        with self._guard:
            if not self._is_held:
                self._is_held = True
                return
            (self._moves if for_moves else self._others).append(turn := threading.Event())
        turn.wait()

    def release(self, *, for_moves: bool) -> None:
        with self._guard:
            if waiting := (self._others or self._moves) if for_moves else (self._moves or self._others):
                waiting.popleft().set()
            else:
                self._is_held = False


_sqlite_lock = _WriteLock()


@contextmanager
def write_transaction(*, for_moves: bool = False) -> Iterator[None]:
    """`transaction.atomic`, which on SQLite also queues this process's writers behind a lock.

    SQLite makes a second writer sleep and retry, but a lock wakes it at once. Inside a transaction we are already the
    writer, so we skip the lock: waiting for it could deadlock.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "sqlite" or database.in_atomic_block:
        with transaction.atomic():
            yield
        return
    _sqlite_lock.acquire(for_moves=for_moves)
    with ExitStack() as lock:
        lock.callback(_sqlite_lock.release, for_moves=for_moves)
        with transaction.atomic():
            database.on_commit(lock.close)  # before the other hooks, which may be slow or may write
            yield
