"""Restoring a backup: build the schema that it was made with, fill it, then migrate as an upgrade would."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Final

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import Timeout

from accounts.models import User
from config.ops import database
from config.ops.backups import archive, rows
from config.ops.backups.archive import BackupError, Header
from config.ops.database import REMOVED_APPS
from config.settings import home

# A backup that recorded no sequences may have had deleted rows above its highest ids, so we leave room for them.
_ROOM_FOR_DELETED_ROWS: Final = 1_000_000
_NEVER_DELETED: Final = {"tables_hand", "tables_ledgerentry"}  # and the admin reads these by ranges of ids


# WAS: The database that a restore replaces: whether it may be, and how to do it all or not at all.


@contextmanager
def alone() -> Iterator[None]:
    """Raises `BackupError` if the site is live."""
    if settings.DIZHU_PRODUCTION:
        _await_no_other_client()
        yield
        return
    try:
        held = home.lock().acquire(blocking=False)
    except Timeout:
        raise BackupError(f"Dizhu is serving from {settings.DIZHU_HOME}. Stop it first.") from None
    with held:
        yield


def holds_data() -> bool:
    """Nothing is made without an account, whereas merely starting a site fills tables with bookkeeping."""
    if database.has_no_database():
        return False
    try:
        return User._meta.db_table in _our_tables() and User.objects.exists()
    except DatabaseError:
        if settings.DIZHU_PRODUCTION:
            raise
        return True  # a damaged file may still be worth something


def last_ids() -> dict[str, int]:
    """Empty if the database is absent or damaged."""
    with suppress(DatabaseError):
        if not database.has_no_database():
            return rows.last_ids()
    return {}


def replaced() -> AbstractContextManager[None]:
    """Inside, the database is blank. It takes the place of the old one only if the block ends well."""
    return _in_one_transaction() if settings.DIZHU_PRODUCTION else _in_another_file()


@contextmanager
def _in_one_transaction() -> Iterator[None]:
    with transaction.atomic():
        with connection.cursor() as cursor:
            for table in _our_tables():
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        yield


@contextmanager
def _in_another_file() -> Iterator[None]:
    path = database.sqlite_file()
    with home.written_aside(path) as draft:
        _switch_to(draft)
        try:
            yield
        finally:
            _switch_to(path)  # closing also folds the draft's write-ahead log into it
        for suffix in ("-wal", "-shm"):  # SQLite would apply a killed server's log to the new file
            Path(f"{path}{suffix}").unlink(missing_ok=True)


def _switch_to(path: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = path


def _await_no_other_client() -> None:
    """Those of a site that was stopped just now take a moment to go."""
    query = """SELECT count(*) FROM pg_stat_activity
               WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL"""
    for _attempt in range(15):
        with connection.cursor() as cursor:
            cursor.execute(query)
            if not cursor.fetchone()[0]:
                return
        time.sleep(0.2)
    raise BackupError("The database is in use. Stop every `dizhu serve`, `worker` and `beat`, and any other client.")


def _our_tables() -> set[str]:
    """By prefix, so that a newer version's are among them, and another program's are not."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return {table for table in connection.introspection.table_names() if table.startswith(prefixes)}


def restore(path: Path, *, replace: bool) -> Header:
    """Nothing has changed if this raises `BackupError`."""
    header = archive.read_header(path)
    if database.unknown_migrations(set(header.migrations), MigrationLoader(None)):
        raise BackupError(f"{path} was made by a newer Dizhu ({header.version}). Upgrade this one first.")
    archive.verify(path)
    with alone():
        if not replace and holds_data():
            raise BackupError(f"There is already a site {database.database_place()}. To erase it, add --replace.")
        used_here = last_ids()  # rows made since the backup are deleted rows too
        try:
            with replaced():
                _rebuild(path, header)
                rows.skip_past(_used_in_backup(header))
                rows.skip_past(used_here)
        except (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError) as error:
            raise BackupError(f"The rows in {path} do not fit this database ({database.reason(error)}).") from None
        home.store_secret_key(header.secret_key)
        database.migrate()
        connection.close()
    return header


def _used_in_backup(header: Header) -> dict[str, int]:
    if header.last_ids is not None:
        return header.last_ids
    highest = rows.last_ids()
    return {table: last + _ROOM_FOR_DELETED_ROWS for table, last in highest.items() if table not in _NEVER_DELETED}


def _rebuild(path: Path, header: Header) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    targets = [(app, name) for app, name in header.migrations if app not in REMOVED_APPS]
    steps = dict.fromkeys(step for key in targets for step in graph.forwards_plan(key))
    state = executor.migrate(targets, plan=[(graph.nodes[step], False) for step in steps])
    batches = (batch for batch in archive.read_rows(path) if batch.model.split(".")[0] not in REMOVED_APPS)
    with transaction.atomic():
        rows.load(state.apps, batches)
