"""What waits for the workers, and how long their bots think."""

from collections import Counter
from typing import Any, Final, NamedTuple

from celery.worker import state

from config.celery import QUEUES, app
from config.dashboard.board import Board
from tables import bot_times


class BotTime(NamedTuple):
    turns: int
    mean: float
    longest: float


class _Note(NamedTuple):
    waiting: Counter[str]  # by queue
    bot_time: BotTime


_board: Final = Board[_Note]("workload")


def post() -> None:
    """For a process with a worker, which takes all that the broker has and lines it up in its own memory."""
    taken = [request for request in list(state.requests.values()) if request not in state.active_requests]
    waiting = Counter(request.delivery_info["routing_key"] for request in taken)
    times = bot_times.recent()
    _board.post(_Note(waiting, BotTime(len(times), sum(times) / max(len(times), 1), max(times, default=0))))


def depths() -> dict[str, int]:
    """By queue: the tasks that no thread has begun. Empty while the broker is away."""
    taken = sum((note.waiting for note in _board.read()), Counter[str]())
    with app.connection_for_read() as broker:
        try:
            channel: Any = broker.default_channel
            sizes = {queue: channel.queue_declare(queue).message_count for queue in QUEUES}
        except Exception:  # Redis's errors cannot be imported without the production extra
            return {}
    return {queue: size + taken[queue] for queue, size in sizes.items()}


def bot_time() -> BotTime:
    parts = [note.bot_time for note in _board.read()]
    turns = sum(part.turns for part in parts)
    mean = sum(part.turns * part.mean for part in parts) / max(turns, 1)
    return BotTime(turns, mean, max((part.longest for part in parts), default=0))
