"""Writing to the database beside live play."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DEFAULT_DB_ALIAS, connections, transaction

_sqlite_writer = threading.RLock()  # an on-commit hook runs with it held, and may write again


@contextmanager
def writing() -> Iterator[None]:
    """A transaction."""
    # SQLite makes a second writer sleep and look again; a lock hands over at once. Inside a transaction
    # we already are the writer, and waiting for the lock could deadlock.
    database = connections[DEFAULT_DB_ALIAS]
    queue_up = database.vendor == "sqlite" and not database.in_atomic_block
    with _sqlite_writer if queue_up else nullcontext(), transaction.atomic():
        yield
