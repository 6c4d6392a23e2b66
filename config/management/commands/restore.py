from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from config.ops.backups.restoring import restore
from config.ops.backups.saving import BackupCommand
from config.settings import home


class Command(BackupCommand):
    help = "Makes this site the one in the backup FILE, from either kind of database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--replace", action="store_true", help="erase the site that is here now")

    def handle(self, *args: Any, **options: Any) -> None:
        header = restore(options["file"], replace=options["replace"])
        self.stdout.write(f"Restored the site as it was at {timezone.localtime(header.made_at):%Y-%m-%d %H:%M:%S %Z}.")
        if home.existing_secret_key() != header.secret_key:
            self.stdout.write(
                f"DIZHU_SECRET_KEY is not the backup's key, which is now in {home.secret_key_file()}. "
                "Use that one, or every browser will be logged out and guests will lose their accounts."
            )
