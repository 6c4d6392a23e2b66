import os
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.utils import autoreload

from config.management.commands import serve


class Command(serve.Command):
    help = "Does what `serve` does, and starts again when the code changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("addrport", nargs="?", help="PORT or HOST:PORT, as for Django's own runserver")
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if options["addrport"]:
            named_host, _, named_port = options["addrport"].rpartition(":")
            if not named_port.isdecimal():
                raise CommandError(f"{options['addrport']} is neither PORT nor HOST:PORT.")
            host, port = named_host.strip("[]") or host, int(named_port)
        if options["noreload"]:
            self.serve(host, port)
        else:
            autoreload.run_with_reloader(self._serve_or_exit, host, port)

    def _serve_or_exit(self, host: str, port: int) -> None:
        try:
            self.serve(host, port)
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # the reloader runs this in a thread, where sys.exit would end only the thread
