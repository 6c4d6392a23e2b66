from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class ProductionCommand(BaseCommand):
    """A process that exists only on PostgreSQL and Redis."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.DIZHU_PRODUCTION:
            raise CommandError("This needs DATABASE_URL and REDIS_URL. Without them, `dizhu serve` runs everything.")
        return super().execute(*args, **options)

    def announce(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
