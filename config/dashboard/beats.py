"""When the sweeper and the workers last did their jobs. A worker's beat is a task that went the way of any other."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Final

from celery import current_app
from django.core.cache import cache
from django.utils import timezone

from config.celery import QUEUES

BEAT_TASK: Final = "config.beat"
SENDING_SECONDS: Final = 3
_SWEEPER: Final = "beat:sweeper"
_LOST_AFTER_SECONDS: Final = 20

_rounds: dict[Callable[[], object], datetime | None] = {}  # when each of this process's sweeps last came through


def watched(sweep: Callable[[], object]) -> Callable[[], None]:
    _rounds[sweep] = None

    @wraps(sweep)
    def run() -> None:
        sweep()
        _rounds[sweep] = timezone.now()

    return run


def send() -> None:
    """The sweeper's beat is that of its slowest sweep, so one that hangs or keeps failing shows."""
    rounds = [at for at in _rounds.values() if at]
    if rounds and len(rounds) == len(_rounds):
        cache.set(_SWEEPER, min(rounds), None)
    for queue in QUEUES:
        if cache.add(f"beat:asked:{queue}", True, _LOST_AFTER_SECONDS):
            current_app.send_task(BEAT_TASK, [queue], queue=queue, ignore_result=True, expires=_LOST_AFTER_SECONDS)


def answer(queue: str) -> None:
    cache.set(f"beat:worker:{queue}", timezone.now(), None)
    cache.delete(f"beat:asked:{queue}")


def of_sweeper() -> datetime | None:
    at: datetime | None = cache.get(_SWEEPER)
    return at


def of_worker(queue: str) -> datetime | None:
    at: datetime | None = cache.get(f"beat:worker:{queue}")
    return at
