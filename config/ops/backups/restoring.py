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

# Old backups have no `last_ids`. Rows above their highest ids may have been deleted, so we skip this many ids.
_ROOM_FOR_DELETED_ROWS: Final = 1_000_000
_NEVER_DELETED: Final = {"tables_hand", "tables_ledgerentry"}  # no gap here: the admin reads these by id range


def restore(path: Path, *, replace: bool) -> Header:
    """Replace the site with the backup at `path`. If this raises `BackupError`, nothing has changed."""
    header = archive.read_header(path)
    if database.unknown_migrations(set(header.migrations), MigrationLoader(None)):
        raise BackupError(f"{path} was made by a newer Dizhu ({header.version}). Upgrade this one first.")
    archive.verify(path)
    with _exclusive_access():
        if not replace and _holds_data():
            raise BackupError(f"There is already a site {database.database_place()}. To erase it, add --replace.")
        used_here = _current_last_ids()  # ids given out since the backup must not be reused either
        try:
            with _new_database():
                _rebuild(path, header)
                rows.skip_past(_used_in_backup(header))
                rows.skip_past(used_here)
        except (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError) as error:
            raise BackupError(
                f"The rows in {path} do not fit this database ({database.describe_error(error)})."
            ) from None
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
    """Apply exactly the backup's migrations, and load its rows."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    targets = [(app, name) for app, name in header.migrations if app not in REMOVED_APPS]
    steps = dict.fromkeys(step for key in targets for step in graph.forwards_plan(key))
    state = executor.migrate(targets, plan=[(graph.nodes[step], False) for step in steps])
    batches = (batch for batch in archive.read_rows(path) if batch.model.split(".")[0] not in REMOVED_APPS)
    with transaction.atomic():
        rows.load(state.apps, batches)


@contextmanager
def _exclusive_access() -> Iterator[None]:
    """Raise `BackupError` if the site is running."""
    if settings.DIZHU_PRODUCTION:
        _wait_for_other_clients_to_leave()
        yield
        return
    try:
        held = home.lock().acquire(blocking=False)
    except Timeout:
        raise BackupError(f"Dizhu is serving from {settings.DIZHU_HOME}. Stop it first.") from None
    with held:
        yield


def _holds_data() -> bool:
    """Look only for users. All real data needs a user, while just starting a site adds rows to other tables."""
    if database.has_no_database():
        return False
    try:
        return User._meta.db_table in _our_tables() and User.objects.exists()
    except DatabaseError:
        if settings.DIZHU_PRODUCTION:
            raise
        return True  # the operator may still want a damaged file


def _current_last_ids() -> dict[str, int]:
    """Empty if the database is absent or damaged."""
    with suppress(DatabaseError):
        if not database.has_no_database():
            return rows.last_ids()
    return {}


def _new_database() -> AbstractContextManager[None]:
    """Inside the block, the database is empty. It replaces the old one only if the block succeeds."""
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
    with home.atomic_write(path) as draft:
        _switch_to(draft)
        try:
            yield
        finally:
            _switch_to(path)  # closing the connection also checkpoints the draft
        for suffix in ("-wal", "-shm"):  # SQLite would apply a killed server's log to the new file
            Path(f"{path}{suffix}").unlink(missing_ok=True)


def _switch_to(path: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = path


def _wait_for_other_clients_to_leave() -> None:
    """If the site has just been stopped, its connections take a moment to close."""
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
    """Match by prefix, to include a newer version's tables and leave out another program's."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return {table for table in connection.introspection.table_names() if table.startswith(prefixes)}
