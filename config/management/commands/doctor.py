import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from typing import Any

from django.core.management import BaseCommand

from config.ops import database as ops_database
from config.ops import doctor
from config.ops.database import use_one_connection


class Command(BaseCommand):
    help = "Names what is misconfigured or unreachable, one line each with its fix. Exits 1 if anything is."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", type=float, default=4, metavar="SECONDS", help="for signs of life (default: 4)")

    def handle(self, *args: Any, **options: Any) -> None:
        use_one_connection()
        self._all_is_well = True
        self._examine("the data folder", doctor.data_folder)
        self._examine("the secret key", doctor.secret_key)
        self._examine("debugging", doctor.debugging)
        self._examine("HTTPS", doctor.https)
        database = self._examine("the disk", doctor.disk_space) and self._examine("the database", doctor.database)
        redis = self._examine("Redis", doctor.redis)
        self._examine("the processes", lambda: doctor.watch(options["wait"], database=database, redis=redis))
        if database:
            self._examine("the ledger", doctor.ledger)
        if not self._all_is_well:
            sys.exit(1)
        self.stdout.write("All is well.")

    def _examine(self, subject: str, check: Callable[[], Iterable[str]]) -> bool:
        try:
            findings = list(check())
        except Exception as error:  # a store may fail at any moment, and the other checks are still wanted
            findings = [f"Could not examine {subject} ({ops_database.reason(error)}). Put that right, and try again."]
        for finding in findings:
            self.stdout.write(finding)
            self._all_is_well = False
        return not findings
