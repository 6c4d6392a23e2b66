"""Making a backup while people play."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseFailure
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.ops import database
from config.ops.backups import archive, rows
from config.ops.backups.archive import BackupError
from config.settings import home


def back_up(path: Path) -> int:
    """Write a backup to `path`, and return the number of rows."""
    _require_safe_to_overwrite(path)
    no_site = BackupError(f"There is no site {database.database_place()} to back up.")
    if database.has_no_database():
        raise no_site
    with _snapshot():
        loader = MigrationLoader(connection)
        if database.unknown_migrations(set(loader.applied_migrations), loader):
            raise BackupError("The database is from a newer Dizhu. Back it up with that version.")
        migrations = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
        if not migrations:
            raise no_site
        header = archive.Header(
            archive.FORMAT, version("dizhu"), timezone.now(), _secret_key(), migrations, rows.last_ids()
        )
        return archive.write(path, header, rows.dump(loader.project_state(migrations).apps))


def _require_safe_to_overwrite(path: Path) -> None:
    """A typing mistake must not overwrite the database, or any file that is not a backup."""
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
    """A transaction in which every query sees the same data, and which blocks no writer."""
    if connection.vendor == "sqlite":
        connection.close()
        connection.settings_dict["OPTIONS"]["transaction_mode"] = "DEFERRED"  # the usual IMMEDIATE takes the write lock
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


class BackupCommand(BaseCommand):
    """The base of `backup` and `restore`. It takes a file name, and reports any failure in one line."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def execute(self, *args: Any, **options: Any) -> str | None:
        database.use_one_connection()
        try:
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(error) from None
        except DatabaseFailure as error:
            raise CommandError(database.unusable_database_message(error)) from None
        except OSError as error:
            place = Path(error.filename or options["file"]).absolute().parent
            raise CommandError(f"Cannot read or write in {place} ({database.describe_error(error)}).") from None
