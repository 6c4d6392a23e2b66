"""Writing to the database beside live play."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from accounts.models import User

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


def lock_account(user_id: int) -> User:
    """Inside a transaction: whatever else locks this account waits, so that one person's requests count in turn."""
    return User.objects.select_for_update(no_key=True).get(pk=user_id)
