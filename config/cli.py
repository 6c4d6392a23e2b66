"""The `dizhu` command: every Django command, and ours."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from config import backends, home

_NEED_NO_DATA = {"replay", "suggest", "help", "--help", "-h", "makemessages", "compilemessages"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:] or ["help"]
    if arguments[0] in {"version", "--version"}:
        sys.stdout.write(f"dizhu {version('dizhu')}\n")
        return
    if problem := backends.misconfiguration():
        sys.exit(problem)
    if arguments[0] not in _NEED_NO_DATA:
        try:
            home.prepare()
        except OSError as error:
            sys.exit(
                f"Cannot write to the data folder {home.location()} ({error.strerror}). Set DIZHU_HOME to another."
            )
    execute_from_command_line(sys.argv)
