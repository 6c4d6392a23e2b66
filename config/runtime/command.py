import signal
import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError


class ProductionCommand(BaseCommand):
    """A process that exists only on PostgreSQL and Redis."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if not settings.DIZHU_PRODUCTION:
            raise CommandError("This needs DATABASE_URL and REDIS_URL. Without them, `dizhu serve` runs everything.")
        return super().execute(*args, **options)

    def run_until_stopped(self, announcement: str, alive: Callable[[], bool] = lambda: True) -> bool:
        """Waits for Ctrl-C or SIGTERM. False means that `alive` ended the wait instead."""
        stopped = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopped.set())
        self.stdout.write(announcement)  # only now, since whoever reads it may stop us at once
        self.stdout.flush()
        while alive() and not stopped.wait(1):
            pass
        return stopped.is_set()
