"""When a site counts as overloaded. The dashboard and the doctor use the same limits."""

import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Final

from django.conf import settings

from config.ops.metrics import processes
from config.ops.metrics.processes import BotTime, WebLoad

LATE_AFTER: Final = timedelta(seconds=5)  # for any work at a table

_MAX_LAG_SECONDS: Final = 2
# A restart makes a few experts late too.
_MANY_STAND_INS: Final = 20
_HIGH_SHARE_OF_STAND_INS: Final = 0.1


def moves_are_late(load: WebLoad) -> bool:
    return load.lag >= _MAX_LAG_SECONDS


def experts_are_late(bots: BotTime) -> bool:
    return bots.stood_in >= max(_MANY_STAND_INS, _HIGH_SHARE_OF_STAND_INS * bots.turns)


def findings() -> list[str]:
    """The doctor's lines. On SQLite the doctor cannot read the server's cache, so it reads `write_findings`' file."""
    if settings.DIZHU_PRODUCTION:
        return list(_findings())
    try:
        is_fresh = time.time() - _file().stat().st_mtime < processes.REPORT_TIMEOUT
        return _file().read_text("utf-8").splitlines() if is_fresh else []
    except FileNotFoundError:
        return []


def write_findings() -> None:
    if lines := list(_findings()):
        _file().write_text("\n".join(lines), "utf-8")
    else:
        _file().unlink(missing_ok=True)


def _findings() -> Iterator[str]:
    load, bots = processes.web_load(), processes.bot_time()
    if settings.DIZHU_PRODUCTION:
        more_web, more_bots = "Start another `dizhu serve`.", "Start `dizhu worker --queue bots` on more cores."
    else:
        more_web = more_bots = "Give it more CPU, or move to PostgreSQL and Redis."
    if load.refused:
        yield f"The site is overloaded: {load.refused} requests were turned away in the last minute. {more_web}"
    if moves_are_late(load):
        yield f"The site is overloaded: moves waited up to {load.lag:.0f} s in the last minute. {more_web}"
    if experts_are_late(bots):
        yield f"The experts are overloaded: `normal` took {bots.stood_in} of their turns in five minutes. {more_bots}"


def _file() -> Path:
    home: Path = settings.DIZHU_HOME
    return home / "overload.txt"
