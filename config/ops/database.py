"""Looking after the database: migrations, routine upkeep, and checks for commands that may find it absent."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.loader import MigrationLoader

from accounts.common import errors
from accounts.common.transactions import write_transaction
from config.settings.backends import WAL_BYTES

MigrationKey = tuple[str, str]

REMOVED_APPS: Final = {"account"}  # django-allauth's: older databases and backups still list its migrations

_MIGRATION_LOCK: Final = int.from_bytes(b"dizhu")


def use_one_connection() -> None:
    """Turn off the pool, before any query. It hides why connecting failed, and looks like a running site."""
    connection.settings_dict["OPTIONS"].pop("pool", None)


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def has_no_database() -> bool:
    """Check without connecting, because connecting to SQLite would create the file."""
    return not settings.DIZHU_PRODUCTION and not sqlite_file().exists()


def database_place() -> str:
    """Where the database is, for a message to the operator."""
    return "at DATABASE_URL" if settings.DIZHU_PRODUCTION else f"in {settings.DIZHU_HOME}"


def unknown_migrations(applied: set[MigrationKey], loader: MigrationLoader) -> list[str]:
    """The applied migrations that this version does not have. They must come from a newer version."""
    squashed = {tuple(key) for migration in loader.replacements.values() for key in migration.replaces}
    unknown = applied - set(loader.disk_migrations) - squashed
    return sorted(f"{app}.{name}" for app, name in unknown if app not in REMOVED_APPS)


def unusable_database_message(error: BaseException) -> str:
    """A message for the operator."""
    return f"Cannot use the database {database_place()} ({describe_error(error)})."


def describe_error(error: BaseException) -> str:
    """The first line of an error, without any password."""
    if errors.is_disk_full(error):
        return "the disk is full"
    text = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if password := urlsplit(os.environ.get(variable, "")).password:
            text = text.replace(password, "***").replace(unquote(password), "***")
    return text.rstrip(".")


def checkpoint_if_due() -> None:
    """A checkpoint holds up moves while it flushes, so wait until the log is worth copying."""
    log = Path(f"{sqlite_file()}-wal")
    if log.exists() and log.stat().st_size > WAL_BYTES:
        checkpoint()


def checkpoint() -> None:
    """Copy SQLite's write-ahead log into the database file. SQLite's automatic checkpoints are turned off.

    Up to SQLite 3.51.2, a checkpoint can lose a commit if it starts while another connection restarts the log (the
    WAL-reset bug). So one connection holds the write lock while a second one copies. A FULL checkpoint also takes
    that lock, but it would keep the lock while it waits for a slow reader, such as a backup.
    """
    with (
        closing(connections.create_connection(DEFAULT_DB_ALIAS)) as copier,
        copier.cursor() as cursor,
        write_transaction(),
    ):
        cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def check_pool() -> None:
    """Replace broken connections. After PostgreSQL restarts, each one in the pool would otherwise fail a request."""
    if pool := getattr(connection, "pool", None):
        pool.check()


def migrate() -> None:
    """Apply migrations. Any number of processes may call this at the same time."""
    with _migration_lock():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor != "postgresql":  # on SQLite, the caller already holds the lock on the data folder
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
