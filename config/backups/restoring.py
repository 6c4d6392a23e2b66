"""Restoring a backup: build the schema that it was made with, fill it, then migrate as an upgrade would."""

from pathlib import Path
from typing import Final

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from config import home, upkeep
from config.backups import archive, rows, sequences, target
from config.backups.archive import BackupError, Header
from config.runtime import database

# A backup that recorded no sequences may have had deleted rows above its highest ids, so we leave room for them.
_ROOM_FOR_DELETED_ROWS: Final = 1_000_000
_NEVER_DELETED: Final = {"tables_hand", "tables_ledgerentry"}  # and the admin reads these by ranges of ids


def restore(path: Path, *, replace: bool) -> Header:
    """Nothing has changed if this raises `BackupError`."""
    header = archive.read_header(path)
    if upkeep.unknown_migrations(set(header.migrations), MigrationLoader(None)):
        raise BackupError(f"{path} was made by a newer Dizhu ({header.version}). Upgrade this one first.")
    archive.verify(path)
    with target.alone():
        if not replace and target.holds_data():
            raise BackupError(f"There is already a site {upkeep.database_place()}. To erase it, add --replace.")
        used_here = target.last_ids()  # rows made since the backup are deleted rows too
        try:
            with target.replaced():
                _rebuild(path, header)
                sequences.skip_past(_used_in_backup(header))
                sequences.skip_past(used_here)
        except (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError) as error:
            raise BackupError(f"The rows in {path} do not fit this database ({upkeep.reason(error)}).") from None
        home.store_secret_key(header.secret_key)
        database.migrate()
        connection.close()
    return header


def _used_in_backup(header: Header) -> dict[str, int]:
    if header.last_ids is not None:
        return header.last_ids
    highest = sequences.last_ids()
    return {table: last + _ROOM_FOR_DELETED_ROWS for table, last in highest.items() if table not in _NEVER_DELETED}


def _rebuild(path: Path, header: Header) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    targets = [(app, name) for app, name in header.migrations if app not in upkeep.REMOVED_APPS]
    steps = dict.fromkeys(step for key in targets for step in graph.forwards_plan(key))
    state = executor.migrate(targets, plan=[(graph.nodes[step], False) for step in steps])
    batches = (batch for batch in archive.read_rows(path) if batch.model.split(".")[0] not in upkeep.REMOVED_APPS)
    with transaction.atomic():
        rows.load(state.apps, batches)
