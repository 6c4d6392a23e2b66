"""The database's upkeep."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Final

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections

from accounts.site.transactions import writing

_MIGRATION_LOCK: Final = int.from_bytes(b"dizhu")


def checkpoint() -> None:
    """Copies SQLite's log into its file. This is the only checkpoint, apart from that of the last connection to close.

    Up to SQLite 3.51.2, a checkpoint that starts while another connection restarts the log can lose that commit (the
    WAL-reset bug). So one connection holds the write lock, against every process, while a second one copies.
    A FULL checkpoint also takes that lock, but would keep it while it waits for a long reader, such as a backup.
    """
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as copier, copier.cursor() as cursor, writing():
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def migrate() -> None:
    """Safe from any number of processes at once."""
    with _alone():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor != "postgresql":  # on SQLite, the lock on the data folder has seen to it
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
