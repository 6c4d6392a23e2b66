"""Findings about the running site. A process counts as alive only if it does something while we watch."""

import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Final

from django.conf import settings

from config import home
from config.celery import QUEUES
from config.dashboard import stuck
from config.doctor import signs
from config.doctor.wording import some_of
from tables.models import Pulse

_Watch = Callable[[], str | None]  # its finding, or None once it is satisfied

_GRACE: Final = timedelta(minutes=1)


def watch(seconds: float, *, database: bool, redis: bool) -> list[str]:
    """Watches what the usable stores let it, and ends as soon as all is well."""
    watches: list[_Watch] = []
    if database and redis:  # the pulse needs both
        watches.append(_until_changed(_latest_pulse, _why_no_pulse()))
    if redis and settings.DIZHU_PRODUCTION:
        watches.append(_until_changed(signs.latest_beat, "No beat is running, so no clock runs. Start `dizhu beat`."))
        watches += map(_until_answered, QUEUES)
    if database:
        watches.append(_overdue_work)
    give_up = time.monotonic() + seconds
    while True:
        findings = {each: finding for each in watches if (finding := each())}
        watches = list(findings)
        if not findings or time.monotonic() >= give_up:
            return list(findings.values())
        time.sleep(0.2)


def _until_changed(read: Callable[[], object], finding: str) -> _Watch:
    first = read()
    return lambda: finding if read() in (first, None) else None


def _until_answered(queue: str) -> _Watch:
    is_answered = signs.call_a_worker(queue)
    return lambda: None if is_answered() else f"No worker answers on the queue `{queue}`. Start `dizhu worker`."


def _why_no_pulse() -> str:
    if not settings.DIZHU_PRODUCTION and home.is_locked():
        return "The server is running but saves nothing. Its disk or quota may be full: read the log of `dizhu serve`."
    return "No web process is serving this site. Start `dizhu serve`."


def _latest_pulse() -> object:
    return Pulse.objects.values_list("at", flat=True).first()


def _overdue_work() -> str | None:
    if late := list(_overdue()):
        log = "`dizhu worker`" if settings.DIZHU_PRODUCTION else "`dizhu serve`"
        return f"Work is over a minute overdue ({some_of(late)}). If the whole site is up, read the log of {log}."
    return None


def _overdue() -> Iterator[str]:
    yield from (f"table {overdue.table_id}" for overdue in stuck.overdue_tables(_GRACE))
    yield from (f"tournament {pk}" for pk in stuck.overdue_tournaments(_GRACE))
