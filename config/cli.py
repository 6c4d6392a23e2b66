"""The `dizhu` command: it runs any of Django's management commands, or ours."""

import atexit
import gc
import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

_NEEDS_NO_HOME = {
    "arena",
    "doctor",
    "replay",
    "solve",
    "suggest",
    "help",
    "--help",
    "-h",
    "makemessages",
    "compilemessages",
}


def main() -> None:
    # Loading modules makes much that lives on, and no garbage. These two lines save a third of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # Bots' processes inherit this. Their matrices are small, so more threads only spin on the cores that moves need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = sys.argv[1:] or ["help"]
    if arguments[0] in {"version", "--version"}:
        sys.stdout.write(f"dizhu {version('dizhu')}\n")
        return
    from config.settings import home  # noqa: PLC0415 - this loads the settings, which `version` must not need

    if arguments[0] not in _NEEDS_NO_HOME:
        try:
            home.prepare()
        except OSError as error:
            sys.exit(
                f"Cannot write to the data folder {home.location()} ({error.strerror}). Set DIZHU_HOME to another."
            )
    execute_from_command_line(sys.argv)
