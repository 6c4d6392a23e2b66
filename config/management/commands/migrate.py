from typing import Any

from django.core.management.commands import migrate

from config.ops.backups import rows


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        """Keep each table's last id. On SQLite, Django alters a table by copying it, and the copy could reuse ids."""
        if options["check_unapplied"]:  # it must write nothing, because another process may be migrating
            super().handle(*args, **options)
            return
        used = rows.last_ids()
        try:
            super().handle(*args, **options)
        finally:
            rows.skip_past(used)
