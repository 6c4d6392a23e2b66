from typing import Any

from config.ops.backups.saving import BackupCommand, back_up


class Command(BackupCommand):
    help = "Writes the whole site, as of one moment, to FILE. Play goes on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        row_count = back_up(options["file"])
        self.stdout.write(f"Backed up {row_count:,} rows to {options['file']}. It holds the secret key: keep it safe.")
