"""What each process reports through the cache: signs of life, people online and bots' thinking times."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import wraps
from typing import Any, Final, Generic, NamedTuple, TypeVar

from asgiref.sync import iscoroutinefunction
from celery import current_app
from celery.worker import state
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.decorators import sync_and_async_middleware

from accounts.models import User
from config.celery import QUEUES, app
from tables.bots.turns import recent_thinking_times
from tables.live import presence

POSTING_SECONDS: Final = 3
_LIFETIME_SECONDS: Final = 5 * POSTING_SECONDS
_MOST_PROCESSES: Final = 128

Note = TypeVar("Note")

BEAT_TASK: Final = "config.beat"
SENDING_SECONDS: Final = 3
_SWEEPER: Final = "beat:sweeper"
_LOST_AFTER_SECONDS: Final = 20

_rounds: dict[Callable[[], object], datetime | None] = {}  # when each of this process's sweeps last came through

ANSWER_TASK: Final = "config.answer"
_BEAT_KEY: Final = "doctor:beat"
_SIGN_SECONDS: Final = 120


# WAS: A place in the cache where each process pins up what only its own memory knows.


class Board(Generic[Note]):
    """A cache cannot list its keys, so a process claims one of a fixed row. The note of one that dies lapses."""

    def __init__(self, name: str) -> None:
        self._places = [f"board:{name}:{number}" for number in range(_MOST_PROCESSES)]
        self._author, self._place = secrets.token_hex(8), self._places[0]

    def post(self, note: Note) -> None:
        signed = (self._author, note)
        if cache.get(self._place, [None])[0] == self._author:
            cache.set(self._place, signed, _LIFETIME_SECONDS)
        else:
            claimed = (place for place in self._places if cache.add(place, signed, _LIFETIME_SECONDS))
            self._place = next(claimed, self._place)

    def read(self) -> list[Note]:
        return list(dict(cache.get_many(self._places).values()).values())


# WAS: When the sweeper and the workers last did their jobs. A worker's beat is a task that went the way of any other.


def record_each_run(sweep: Callable[[], object]) -> Callable[[], None]:
    _rounds[sweep] = None

    @wraps(sweep)
    def run() -> None:
        sweep()
        _rounds[sweep] = timezone.now()

    return run


def ping_workers() -> None:
    """The sweeper's beat is that of its slowest sweep, so one that hangs or keeps failing shows."""
    rounds = [at for at in _rounds.values() if at]
    if rounds and len(rounds) == len(_rounds):
        cache.set(_SWEEPER, min(rounds), None)
    for queue in QUEUES:
        if cache.add(f"beat:asked:{queue}", True, _LOST_AFTER_SECONDS):
            current_app.send_task(BEAT_TASK, [queue], queue=queue, ignore_result=True, expires=_LOST_AFTER_SECONDS)


def answer_ping(queue: str) -> None:
    cache.set(f"beat:worker:{queue}", timezone.now(), None)
    cache.delete(f"beat:asked:{queue}")


def sweeper_last_ran() -> datetime | None:
    at: datetime | None = cache.get(_SWEEPER)
    return at


def worker_last_ran(queue: str) -> datetime | None:
    at: datetime | None = cache.get(f"beat:worker:{queue}")
    return at


# WAS: People online. Each web process remembers whom it has heard from, and posts that every few seconds.


_online_board: Final = Board[set[int]]("online")


def post_online() -> None:
    _online_board.post(presence.heard_lately())


def count_online() -> int:
    """Each person once, on however many devices and processes. Bot accounts are not people."""
    heard = presence.heard_lately().union(*_online_board.read())
    return User.objects.filter(pk__in=heard, is_bot=False).count()


@sync_and_async_middleware
def hear_visitors(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """For those who are at no table."""

    def respond(request: HttpRequest) -> Any:
        response = get_response(request)
        _hear(request)
        return response

    async def respond_async(request: HttpRequest) -> Any:
        response = await get_response(request)
        _hear(request)
        return response

    return respond_async if iscoroutinefunction(get_response) else respond


def _hear(request: HttpRequest) -> None:
    """Only if the view has looked its user up. `isinstance` would wake a lazy one, at the cost of two queries."""
    for user in map(vars(request).get, ("user", "_cached_user")):
        if type(user) is User:
            presence.hear(user.pk)


# WAS: What waits for the workers, and how long their bots think.


class BotTime(NamedTuple):
    turns: int
    mean: float
    longest: float


class _Note(NamedTuple):
    waiting: Counter[str]  # by queue
    bot_time: BotTime


_workload_board: Final = Board[_Note]("workload")


def post_workload() -> None:
    """For a process with a worker, which takes all that the broker has and lines it up in its own memory."""
    taken = [request for request in list(state.requests.values()) if request not in state.active_requests]
    waiting = Counter(request.delivery_info["routing_key"] for request in taken)
    times = recent_thinking_times()
    _workload_board.post(_Note(waiting, BotTime(len(times), sum(times) / max(len(times), 1), max(times, default=0))))


def queue_depths() -> dict[str, int]:
    """By queue: the tasks that no thread has begun. Empty while the broker is away."""
    taken = sum((note.waiting for note in _workload_board.read()), Counter[str]())
    with app.connection_for_read() as broker:
        try:
            channel: Any = broker.default_channel
            sizes = {queue: channel.queue_declare(queue).message_count for queue in QUEUES}
        except Exception:  # Redis's errors cannot be imported without the production extra
            return {}
    return {queue: size + taken[queue] for queue, size in sizes.items()}


def bot_time() -> BotTime:
    parts = [note.bot_time for note in _workload_board.read()]
    turns = sum(part.turns for part in parts)
    mean = sum(part.turns * part.mean for part in parts) / max(turns, 1)
    return BotTime(turns, mean, max((part.longest for part in parts), default=0))


# WAS: Signs of life from beat and the workers, which have nothing else to show on an idle site.


def keep_showing_beat() -> None:
    def loop() -> None:
        while True:
            with suppress(Exception):  # while Redis is down, the doctor says so instead
                cache.set(_BEAT_KEY, secrets.token_hex(8), _SIGN_SECONDS)
            time.sleep(1)

    threading.Thread(target=loop, daemon=True).start()


def latest_beat() -> object:
    return cache.get(_BEAT_KEY)


def call_a_worker(queue: str) -> Callable[[], bool]:
    """Queues a task as any other, and returns a way to ask whether it has been run."""
    key = f"doctor:answer:{secrets.token_hex(8)}"
    current_app.send_task(ANSWER_TASK, [key], queue=queue, ignore_result=True, expires=_SIGN_SECONDS)
    return lambda: cache.has_key(key)


def answer_doctor(key: str) -> None:
    cache.set(key, True, _SIGN_SECONDS)
