"""What each process reports through the cache: that it is alive, who is online, and how busy it is.

The `report_` functions are jobs of config/schedule.py. The dashboard, /metrics and the doctor read their reports.
"""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any, Final, Generic, NamedTuple, TypeVar

from celery import current_app
from celery.worker import state
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone

from accounts.middleware import loaded_user
from accounts.models import User
from config.celery import QUEUES, app
from config.server import lanes
from tables.bots.turns import recent_turns
from tables.live import lag, presence

REPORT_SECONDS: Final = 3
DOCTOR_TASK: Final = "config.answer"

REPORT_TIMEOUT: Final = 5 * REPORT_SECONDS
_DOCTOR_TIMEOUT: Final = 120
_MAX_PROCESSES: Final = 128

_BEAT_KEY: Final = "alive:beat"
_SWEEPER_KEY: Final = "alive:sweeper"

Report = TypeVar("Report")


class BotTime(NamedTuple):
    """How long bots have thought in their recent turns, in seconds."""

    turns: int
    mean: float
    longest: float
    hurried: int = 0  # turns in which a late expert did not search
    stood_in: int = 0  # turns that the normal bot took for an expert that was too late


class Workload(NamedTuple):
    waiting: Counter[str]  # tasks, by queue
    bot_time: BotTime


class WebLoad(NamedTuple):
    running: int  # requests
    waiting: int
    refused: int  # in the last minute
    lag: float  # the longest that a move or the event loop waited in the last minute, in seconds


class ProcessReports(Generic[Report]):
    """One report from each running process. The report of a process that has died expires.

    A cache cannot list its keys, so there is a fixed list of keys, and each process claims a free one.
    """

    def __init__(self, name: str) -> None:
        self._keys = [f"report:{name}:{number}" for number in range(_MAX_PROCESSES)]
        self._process_id, self._own_key = secrets.token_hex(8), self._keys[0]

    def write(self, report: Report) -> None:
        value = (self._process_id, report)
        if cache.get(self._own_key, [None])[0] == self._process_id:
            cache.set(self._own_key, value, REPORT_TIMEOUT)
        else:
            claimed = (key for key in self._keys if cache.add(key, value, REPORT_TIMEOUT))
            self._own_key = next(claimed, self._own_key)

    def read_all(self) -> list[Report]:
        by_process = dict(cache.get_many(self._keys).values())
        return list(by_process.values())


_online: Final = ProcessReports[set[int]]("online")
_web_loads: Final = ProcessReports[WebLoad]("web_load")
_workloads: Final = ProcessReports[Workload]("workload")
_last_sweeps: Final[dict[str, datetime | None]] = {}  # when each of this process's sweeps last succeeded


# Beat and the workers


def watch_sweep(name: str, sweep: Callable[[], object]) -> Callable[[], None]:
    """Wrap `sweep` so that `report_beat` knows when it last succeeded."""
    _last_sweeps[name] = None

    def watched() -> None:
        sweep()
        _last_sweeps[name] = timezone.now()

    return watched


def report_beat() -> None:
    """The sweeper's time is that of its slowest sweep, so a sweep that hangs or keeps failing is noticed."""
    cache.set(_BEAT_KEY, timezone.now(), _DOCTOR_TIMEOUT)
    times = [at for at in _last_sweeps.values() if at]
    if times and len(times) == len(_last_sweeps):
        cache.set(_SWEEPER_KEY, min(times), None)


def report_worker(queue: str) -> None:
    """This runs as an ordinary task, so it proves that tasks on `queue` are being run."""
    cache.set(f"alive:worker:{queue}", timezone.now(), None)


def beat_last_ran() -> datetime | None:
    return _time_in(_BEAT_KEY)


def sweeper_last_ran() -> datetime | None:
    return _time_in(_SWEEPER_KEY)


def worker_last_ran(queue: str) -> datetime | None:
    return _time_in(f"alive:worker:{queue}")


def _time_in(key: str) -> datetime | None:
    at: datetime | None = cache.get(key)
    return at


def ping_worker(queue: str) -> Callable[[], bool]:
    """Queue a task for the doctor, which cannot count on beat. The function returned says whether it has been run."""
    key = f"doctor:answer:{secrets.token_hex(8)}"
    current_app.send_task(DOCTOR_TASK, [key], queue=queue, ignore_result=True, expires=_DOCTOR_TIMEOUT)
    return lambda: cache.has_key(key)


def answer_doctor(key: str) -> None:
    cache.set(key, True, _DOCTOR_TIMEOUT)


# The workers' load


def report_workload() -> None:
    """A worker takes every task from the broker at once, so only the worker knows how many are waiting."""
    taken = [request for request in list(state.requests.values()) if request not in state.active_requests]
    waiting = Counter(request.delivery_info["routing_key"] for request in taken)
    _workloads.write(Workload(waiting, _own_bot_time()))


def queue_depths() -> dict[str, int]:
    """The number of tasks that have not started, by queue. It is empty if the broker is down."""
    taken = sum((workload.waiting for workload in _workloads.read_all()), Counter[str]())
    with app.connection_for_read() as broker:
        try:
            channel: Any = broker.default_channel
            sizes = {queue: channel.queue_declare(queue).message_count for queue in QUEUES}
        except Exception:  # Redis's errors cannot be imported without the production extra
            return {}
    return {queue: size + taken[queue] for queue, size in sizes.items()}


def bot_time() -> BotTime:
    parts = [workload.bot_time for workload in _workloads.read_all()]
    turns = sum(part.turns for part in parts)
    return BotTime(
        turns,
        mean=sum(part.turns * part.mean for part in parts) / max(turns, 1),
        longest=max((part.longest for part in parts), default=0),
        hurried=sum(part.hurried for part in parts),
        stood_in=sum(part.stood_in for part in parts),
    )


def _own_bot_time() -> BotTime:
    turns = recent_turns()
    if not turns:
        return BotTime(0, 0, 0)
    _ends, seconds, hurried, stood_in = zip(*turns, strict=True)
    return BotTime(len(turns), sum(seconds) / len(turns), max(seconds), sum(hurried), sum(stood_in))


# The web processes' load


def report_web_load() -> None:
    requests, worst_lag = lanes.figures(), lag.worst_since(lag.peaks(), time.time() - 60)
    _web_loads.write(WebLoad(requests.running, requests.waiting, requests.refused_lately, worst_lag))


def web_load() -> WebLoad:
    parts = _web_loads.read_all()
    return WebLoad(
        running=sum(part.running for part in parts),
        waiting=sum(part.waiting for part in parts),
        refused=sum(part.refused for part in parts),
        lag=max((part.lag for part in parts), default=0),
    )


# People online


def report_online() -> None:
    _online.write(presence.online_user_ids())


def count_online() -> int:
    """Each person counts once, however many devices they use. Bot accounts do not count."""
    user_ids = presence.online_user_ids().union(*_online.read_all())
    return len(user_ids.difference(User.objects.filter(is_bot=True).values_list("pk", flat=True)))


def online_middleware(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """Count whoever makes a request as online, so that people who are at no table count too."""

    def respond(request: HttpRequest) -> Any:
        response = get_response(request)
        if user := loaded_user(request):
            presence.mark_online(user.pk)
        return response

    return respond
