"""Running a short `dizhu` command as an operator would."""

import subprocess

from tests.support.servers import DIZHU, environment


def dizhu(home, *arguments, **variables):
    """Its exit status and its lines."""
    command, settings = [*DIZHU, *map(str, arguments)], environment(home, **variables)
    done = subprocess.run(command, env=settings, capture_output=True, encoding="utf-8", timeout=300)
    return done.returncode, (done.stdout + done.stderr).splitlines()


def succeeds(home, *arguments, **variables):
    status, lines = dizhu(home, *arguments, **variables)
    assert status == 0, lines
    return lines


def complaint(home, *arguments, **variables):
    """The one line with which it gives up."""
    status, lines = dizhu(home, *arguments, **variables)
    assert (status, len(lines)) == (1, 1), lines
    return lines[0]
