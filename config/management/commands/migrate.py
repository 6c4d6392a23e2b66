from typing import Any

from django.core.management.commands import migrate

from config.ops.backups import rows


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        """Keep each table's last id. On SQLite, Django alters a table by copying it, and the copy could reuse ids."""
        used = rows.last_ids()
        try:
            super().handle(*args, **options)
        finally:
            rows.skip_past(used)
