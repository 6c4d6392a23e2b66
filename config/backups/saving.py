"""Making a backup while people play."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config import home, upkeep
from config.backups import archive, rows, sequences
from config.backups.archive import BackupError


def back_up(path: Path) -> int:
    """Returns the number of rows."""
    _protect(path)
    no_site = BackupError(f"There is no site {upkeep.database_place()} to back up.")
    if upkeep.has_no_database():
        raise no_site
    with _snapshot():
        loader = MigrationLoader(connection)
        if upkeep.unknown_migrations(set(loader.applied_migrations), loader):
            raise BackupError("The database is from a newer Dizhu. Back it up with that version.")
        migrations = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
        if not migrations:
            raise no_site
        header = archive.Header(
            archive.FORMAT, version("dizhu"), timezone.now(), _secret_key(), migrations, sequences.last_ids()
        )
        return archive.write(path, header, rows.dump(loader.project_state(migrations).apps))


def _protect(path: Path) -> None:
    """A slip of the hand must not put the backup in place of the database, or of anything else."""
    is_placeholder = path.is_file() and not path.stat().st_size and path.resolve().parent != home.location().resolve()
    if path.exists() and not is_placeholder and not (path.is_file() and _is_backup(path)):
        raise BackupError(f"{path} exists and is not a Dizhu backup. Choose another name.")


def _is_backup(path: Path) -> bool:
    try:
        archive.read_header(path)
    except BackupError:
        return False
    return True


def _secret_key() -> str:
    if key := home.existing_secret_key():
        return key
    raise BackupError("Cannot find the site's secret key. Set DIZHU_HOME or DIZHU_SECRET_KEY as for `dizhu serve`.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every query sees the same moment, and no writer waits."""
    if connection.vendor == "sqlite":
        connection.close()
        connection.settings_dict["OPTIONS"]["transaction_mode"] = "DEFERRED"  # the site's own takes the write lock
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
