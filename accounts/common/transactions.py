"""The transaction to use for writes that compete with players' moves."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DEFAULT_DB_ALIAS, connections, transaction

_sqlite_writer = threading.RLock()  # reentrant, because an on-commit hook runs while it is held and may write


@contextmanager
def write_transaction() -> Iterator[None]:
    """`transaction.atomic`, which on SQLite also queues this process's writers behind a lock.

    SQLite makes a second writer sleep and retry, but a lock wakes it at once. Inside a transaction we are already the
    writer, so we skip the lock: waiting for it could deadlock.
    """
    database = connections[DEFAULT_DB_ALIAS]
    needs_lock = database.vendor == "sqlite" and not database.in_atomic_block
    with _sqlite_writer if needs_lock else nullcontext(), transaction.atomic():
        yield
