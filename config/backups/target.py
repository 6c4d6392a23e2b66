"""The database that a restore replaces: whether it may be, and how to do it all or not at all."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from filelock import Timeout

from accounts.models import User
from config import files, home, upkeep
from config.backups import sequences
from config.backups.archive import BackupError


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
    if upkeep.has_no_database():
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
        if not upkeep.has_no_database():
            return sequences.last_ids()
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
    path = upkeep.sqlite_file()
    with files.written_aside(path) as draft:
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
