from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseFailure

from config import upkeep
from config.backups.archive import BackupError


class BackupCommand(BaseCommand):
    """Takes a file, and fails in one line."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def execute(self, *args: Any, **options: Any) -> str | None:
        upkeep.use_one_connection()
        try:
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(error) from None
        except DatabaseFailure as error:
            raise CommandError(upkeep.unusable(error)) from None
        except OSError as error:
            place = Path(error.filename or options["file"]).absolute().parent
            raise CommandError(f"Cannot read or write in {place} ({upkeep.reason(error)}).") from None
