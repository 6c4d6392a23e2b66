"""Database checks for the backup, restore and doctor commands, and migrating at start-up."""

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
from accounts.common.transactions import writing

MigrationKey = tuple[str, str]

REMOVED_APPS: Final = {"account"}  # django-allauth's: older databases and backups still list its migrations

_MIGRATION_LOCK: Final = int.from_bytes(b"dizhu")


# WAS: What commands share that look at a database that may be absent, damaged or in use.


def use_one_connection() -> None:
    """A pool would hide why it cannot connect, and look like a running site. Call this before any query."""
    connection.settings_dict["OPTIONS"].pop("pool", None)


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def has_no_database() -> bool:
    """Connecting would create one."""
    return not settings.DIZHU_PRODUCTION and not sqlite_file().exists()


def database_place() -> str:
    return "at DATABASE_URL" if settings.DIZHU_PRODUCTION else f"in {settings.DIZHU_HOME}"


def unknown_migrations(applied: set[MigrationKey], loader: MigrationLoader) -> list[str]:
    """Those that only a newer version can have made."""
    squashed = {tuple(key) for migration in loader.replacements.values() for key in migration.replaces}
    unknown = applied - set(loader.disk_migrations) - squashed
    return sorted(f"{app}.{name}" for app, name in unknown if app not in REMOVED_APPS)


def unusable(error: BaseException) -> str:
    return f"Cannot use the database {database_place()} ({reason(error)})."


def reason(error: BaseException) -> str:
    """The first line of an error, without any password."""
    if errors.is_disk_full(error):
        return "the disk is full"
    text = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if password := urlsplit(os.environ.get(variable, "")).password:
            text = text.replace(password, "***").replace(unquote(password), "***")
    return text.rstrip(".")


# WAS: The database's upkeep.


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
