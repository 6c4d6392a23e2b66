"""The `dizhu` command: it runs any of Django's management commands, or ours."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from config.settings import environment, home

_NEEDS_NO_DATA_FOLDER = {
    "arena",
    "doctor",
    "replay",
    "suggest",
    "help",
    "--help",
    "-h",
    "makemessages",
    "compilemessages",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:] or ["help"]
    if arguments[0] in {"version", "--version"}:
        sys.stdout.write(f"dizhu {version('dizhu')}\n")
        return
    if mistakes := list(environment.mistakes()):
        sys.exit("\n".join(mistakes))
    if arguments[0] not in _NEEDS_NO_DATA_FOLDER:
        try:
            home.prepare()
        except OSError as error:
            sys.exit(
                f"Cannot write to the data folder {home.location()} ({error.strerror}). Set DIZHU_HOME to another."
            )
    execute_from_command_line(sys.argv)
