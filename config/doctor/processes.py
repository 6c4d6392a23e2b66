"""Findings about the running site. A process counts as alive only if it does something while we watch."""

import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from config.celery import QUEUES
from config.doctor import signs
from config.doctor.wording import some_of
from tables.models import Pulse, Table, Work
from tables.services.schedule import RESULT_PAUSE
from tournaments.models import Tournament

Watch = Callable[[], str | None]  # its finding, or None once it is satisfied

_GRACE: Final = timedelta(minutes=1)


def watch(seconds: float, *, database: bool, redis: bool) -> list[str]:
    """Watches what the usable stores let it, and ends as soon as all is well."""
    watches: list[Watch] = []
    if database and redis:  # the pulse needs both
        watches.append(_until_changed(_latest_pulse, "No web process is serving this site. Start `dizhu serve`."))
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


def _until_changed(read: Callable[[], object], finding: str) -> Watch:
    first = read()
    return lambda: finding if read() in (first, None) else None


def _until_answered(queue: str) -> Watch:
    is_answered = signs.call_a_worker(queue)
    return lambda: None if is_answered() else f"No worker answers on the queue `{queue}`. Start `dizhu worker`."


def _latest_pulse() -> object:
    return Pulse.objects.values_list("at", flat=True).first()


def _overdue_work() -> str | None:
    if late := list(_overdue()):
        log = "`dizhu worker`" if settings.DIZHU_PRODUCTION else "`dizhu serve`"
        return f"Work is over a minute overdue ({some_of(late)}). If the whole site is up, read the log of {log}."
    return None


def _overdue() -> Iterator[str]:
    """The sweeper puts `due_at` off at each try, so work that keeps failing shows only in how long it has waited."""
    long_ago = timezone.now() - _GRACE
    prompt_work = (Work.BOT_TURN, Work.SETTLEMENT, Work.NEXT_DEAL)
    tables = Table.objects.filter(due_at__isnull=False).filter(
        Q(due_at__lt=long_ago)
        | Q(due_work=Work.TIME_OUT, deadline__lt=long_ago)
        | Q(due_work__in=prompt_work, waiting_since__lt=long_ago - RESULT_PAUSE * settings.DIZHU_PACE)
    )
    tournaments = Tournament.objects.filter(due_at__isnull=False).filter(
        Q(due_at__lt=long_ago)
        | Q(status=Tournament.Status.SCHEDULED, paused=False, starts_at__lt=long_ago)
        | Q(status=Tournament.Status.RUNNING, paused=False, next_round_at__lt=long_ago)
    )
    yield from (f"table {pk}" for pk in tables.values_list("pk", flat=True))
    yield from (f"tournament {pk}" for pk in tournaments.values_list("pk", flat=True))
