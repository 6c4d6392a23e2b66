import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError
from filelock import FileLock, Timeout

from config.embedded import address, background
from tables.services import clock


class Command(BaseCommand):
    help = "Migrates the database and runs the whole site: pages, sockets, the worker and the sweeper."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on this network in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, **options: Any) -> None:
        self.serve(options["host"], options["port"])

    def serve(self, host: str, port: int) -> None:
        host, port = self._claim_address(host, port)
        lock = FileLock(settings.DIZHU_HOME / "serve.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise CommandError(f"Another Dizhu is already serving from {settings.DIZHU_HOME}.") from None
        self._prepare_data()
        background.start()
        import_module("config.embedded.web").run(host, port, when_ready=lambda: self._welcome(host, port))

    def _claim_address(self, host: str, port: int) -> tuple[str, int]:
        if not 0 <= port <= 65535:
            raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
        try:
            return address.free_address(host, port)
        except (OSError, UnicodeError) as error:
            reason = str(getattr(error, "strerror", error)).partition(" (")[0]
            raise CommandError(
                f"Cannot listen on {host}, port {port} ({reason}). Try another --port or --host."
            ) from None

    def _prepare_data(self) -> None:
        str(settings.SECRET_KEY)  # made now, before two requests can each make one
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database in {settings.DIZHU_HOME} ({error}).") from None
        clock.restart_clocks()

    def _welcome(self, host: str, port: int) -> None:
        self.stdout.write(address.welcome(host, port, sys.stdout.encoding))
        self.stdout.flush()
