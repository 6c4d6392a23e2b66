import sys
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from filelock import Timeout

from config import schedule
from config.admin import first_admin
from config.ops import database
from config.schedule import Process
from config.server import address, background
from config.server.proxies import untrusted_proxy_file
from config.settings import home, proxies
from tables.live import clock


class Command(BaseCommand):
    help = "Migrates the database and serves pages and sockets. On SQLite it also runs the worker and the sweeper."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on this network in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, **options: Any) -> None:
        self.serve(options["host"], options["port"])

    def serve(self, host: str, port: int) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
        reserved = address.reserve(host, port)
        host, port = reserved.getsockname()[:2]
        worker = None
        if settings.DIZHU_PRODUCTION:
            self._prepare_data()
        else:
            self._lock_data_folder()
            self._prepare_data()
            worker = background.start_worker()
            schedule.start(Process.BEAT | Process.WORKER)
        # These modules are imported late, because importing Daphne installs Twisted's reactor.
        if sys.platform == "win32":
            import_module("config.server.windows").install_reactor()
        import_module("config.server.web").run(reserved, when_ready=lambda: self._welcome(host, port))
        if worker:
            background.stop_worker(worker)

    def _lock_data_folder(self) -> None:
        self._lock = home.lock()
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise CommandError(f"Another Dizhu is already serving from {settings.DIZHU_HOME}.") from None

    def _prepare_data(self) -> None:
        str(settings.SECRET_KEY)  # generate it now, so that a backup can include it
        untrusted_proxy_file().unlink(missing_ok=True)  # the operator may have fixed the settings
        try:
            database.migrate()
            if not settings.DIZHU_PRODUCTION:  # in production, other processes may have kept serving
                clock.give_time_back()
            self._setup_path = first_admin.new_link() if first_admin.is_needed() else None
        except DatabaseError as error:
            raise CommandError(database.unusable_database_message(error)) from None
        connection.close()

    def _welcome(self, host: str, port: int) -> None:
        schedule.start(Process.WEB)  # only now, because the pulse means that players can reach us
        site = proxies.address()
        lines = [address.welcome(host, port, sys.stdout.encoding, site.origin if site else None)]
        if self._setup_path:
            origin = site.origin if site else address.own_origin(host, port)
            lines.append(f"This site has no admin yet. Create one, within a day, at {origin}{self._setup_path}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
