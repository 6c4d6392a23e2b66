"""All periodic work. To add some, write a function in your app's services and add a line to `JOBS`.

    Job("reminders", reminders.send_due, every=60, queue="tables", only_when=reminders.is_any_due)

Several beat processes may be running and a task may be lost, so the function must be safe to run late or twice.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Flag, auto
from functools import partial
from typing import Final

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import close_old_connections

from accounts.common.errors import name_of_error
from accounts.sanctions.services import end_expired_suspensions, has_any_suspension_expired
from accounts.services import deletion
from config.celery import QUEUES
from config.ops import cleanup, database, health
from config.ops.metrics import figures, overload, processes
from config.usage import counting
from tables.coach.services import reviews
from tables.live import clock, pulse
from tables.live.schedule import sweep as sweep_tables
from tables.matching.selectors import is_anyone_waiting
from tables.matching.services.matchmaker import match_all
from tables.moderation.selectors import has_enough_hands
from tables.moderation.services import scan_for_collusion
from tables.ratings.services.ratings import catch_up, has_pending_hands
from tournaments import nightly
from tournaments.daily.services import closing as daily
from tournaments.services.schedule import sweep as sweep_tournaments

TASK: Final = "config.run_job"
_HOUR: Final = 3600
_PAUSE_AFTER_FAILURE: Final = 0.5

_logger = logging.getLogger(__name__)


class Process(Flag):
    """On SQLite, `dizhu serve` is all three."""

    WEB = auto()
    BEAT = auto()
    WORKER = auto()
    ALL = WEB | BEAT | WORKER


@dataclass(frozen=True)
class Job:
    """A function that is called periodically.

    With a `queue`, beat queues a task and a worker calls the function. The whole site has one such task at a time.
    Without one, each process of the kind `process` calls the function itself, in a thread.
    """

    name: str
    function: Callable[[], object]
    _: KW_ONLY
    every: float  # seconds from the end of one run to the start of the next
    only_when: Callable[[], bool] = lambda: True  # asked at every tick, so it must be cheap
    process: Process = Process.BEAT
    queue: str | None = None  # "tables", or "coach" for heavy work that another machine may take over
    lost_after: int = 5  # seconds; a task that has not ended by then, nor within `every`, is queued again

    def tick(self) -> None:
        """Run the job or queue its task, unless there is nothing to do."""
        if not self.only_when():
            return
        if self.queue is None:
            self.function()
        elif cache.add(self._lock, True, self._lock_seconds):
            current_app.send_task(
                TASK, [self.name], shadow=self.name, queue=self.queue, ignore_result=True, expires=self._lock_seconds
            )

    def run_task(self) -> None:
        """Run the job in a worker. If it raises, the lock is left to expire, as for a lost task."""
        cache.set(self._lock, True, self._lock_seconds)
        self.function()
        cache.set(self._lock, True, int(self.every))  # with a timeout of 0, this releases the lock

    @property
    def seconds_between_ticks(self) -> float:
        """The lock times a queued job, so that neither a restart nor a second beat process changes its rhythm."""
        return min(self.every, max(1, self.every / 5), 60) if self.queue else self.every

    @property
    def _lock(self) -> str:
        return f"job:{self.name}"

    @property
    def _lock_seconds(self) -> float:
        return max(self.every, self.lost_after)


JOBS: Final = [
    # Play
    Job("tables", sweep_tables, every=0.2),
    Job("tournaments", sweep_tournaments, every=0.5),
    Job("nightly", nightly.tend, every=20, queue="tables", only_when=nightly.needs_tending),
    Job("pulse", clock.record_pulse, every=pulse.EVERY.total_seconds(), process=Process.WEB),
    Job("quick_match", match_all, every=0.5, queue="tables", only_when=is_anyone_waiting, lost_after=3),
    Job("ratings", partial(catch_up, seconds=4), every=3, queue="tables", only_when=has_pending_hands),
    Job("reviews", reviews.review_next, every=0.9, queue="coach", only_when=reviews.is_any_due),
    Job("daily", daily.close_days, every=30, queue="tables", only_when=daily.is_any_day_over, lost_after=300),
    Job("daily_practice", daily.close_forgotten_practice, every=_HOUR, queue="tables"),
    # Moderation and accounts
    Job("sanctions", end_expired_suspensions, every=1, only_when=has_any_suspension_expired),
    Job("collusion", scan_for_collusion, every=_HOUR, queue="coach", only_when=has_enough_hands),
    Job("account_deletions", deletion.finish_pending, every=_HOUR, queue="tables"),
    Job("clean_up", cleanup.clean_up, every=_HOUR, queue="tables"),
    # The dashboard and the doctor
    Job("checks", figures.refresh, every=15, queue="tables"),
    Job("beat_alive", processes.report_beat, every=1),
    Job("online", processes.report_online, every=processes.REPORT_SECONDS, process=Process.WEB),
    Job("usage", counting.flush, every=counting.FLUSH_SECONDS, process=Process.WEB),
    Job("web_load", processes.report_web_load, every=processes.REPORT_SECONDS, process=Process.WEB),
    Job("workload", processes.report_workload, every=processes.REPORT_SECONDS, process=Process.WORKER),
    *(
        Job(f"ping_{queue}", partial(processes.report_worker, queue), every=5, queue=queue, lost_after=20)
        for queue in QUEUES
    ),
]
if settings.DIZHU_PRODUCTION:
    JOBS.append(Job("connection_pool", database.check_pool, every=1, process=Process.ALL))
    JOBS.append(Job("disk_probe", health.probe_while_disk_is_full, every=1, process=Process.WEB))
else:
    JOBS.append(Job("checkpoint", database.checkpoint_if_due, every=0.5))
    JOBS.append(Job("overload", overload.write_findings, every=processes.REPORT_SECONDS))


def job(name: str) -> Job:
    return {each.name: each for each in JOBS}[name]


def start(process: Process) -> None:
    """Start a thread for each job of `process`. They may be cut off at any point: what is due is in the database."""
    for each in JOBS:
        if each.process & process:
            threading.Thread(target=_repeat, args=[each], name=each.name, daemon=True).start()


def _repeat(job: Job) -> None:
    tick = job.tick
    if job.process == Process.BEAT and job.seconds_between_ticks < 1:
        tick = processes.watch_sweep(job.name, tick)
    last_failure = None
    while threading.main_thread().is_alive():
        try:
            tick()
            last_failure = None
        except Exception as error:
            failure = name_of_error(error)
            if failure != last_failure:  # the same failure again is not logged
                _logger.warning("The job %s failed, and will be tried again: %s", job.name, failure)
            last_failure = failure
            time.sleep(_PAUSE_AFTER_FAILURE)
        if last_failure or job.queue:  # drop a broken connection, or give an idle one back to PostgreSQL's pool
            close_old_connections()
        time.sleep(job.seconds_between_ticks)
