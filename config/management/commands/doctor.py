import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from typing import Any

from django.core.management import BaseCommand

from config.ops import doctor
from config.ops.database import describe_error, use_one_connection
from config.ops.metrics import overload


class Command(BaseCommand):
    help = "Names what is misconfigured, unreachable or overloaded, one line each with its fix. Exits 1 if anything is."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--wait", type=float, default=4, metavar="SECONDS", help="for signs of life (default: 4)")

    def handle(self, *args: Any, **options: Any) -> None:
        use_one_connection()
        self._all_is_well = True
        self._report("the data folder", doctor.check_data_folder)
        self._report("the secret key", doctor.check_secret_key)
        self._report("debugging", doctor.check_debugging)
        self._report("HTTPS", doctor.check_https)
        self._report("WeChat", doctor.check_wechat)
        has_disk_space = self._report("the disk", doctor.check_disk_space)
        database = has_disk_space and self._report("the database", doctor.check_database)
        redis = self._report("Redis", doctor.check_redis)
        self._report("the processes", lambda: doctor.check_processes(options["wait"], database=database, redis=redis))
        if redis:
            self._report("the load", overload.findings)
        if database:
            self._report("the ledger", doctor.check_ledger)
        if not self._all_is_well:
            sys.exit(1)
        self.stdout.write("All is well.")

    def _report(self, subject: str, check: Callable[[], Iterable[str]]) -> bool:
        """Print what `check` finds, and return True if it finds nothing."""
        try:
            findings = list(check())
        except Exception as error:  # the database or Redis may fail at any moment, and the other checks must still run
            findings = [f"Could not examine {subject} ({describe_error(error)}). Put that right, and try again."]
        for finding in findings:
            self.stdout.write(finding)
            self._all_is_well = False
        return not findings
