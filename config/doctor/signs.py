"""Signs of life from beat and the workers, which have nothing else to show on an idle site."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from celery import current_app
from django.core.cache import cache

ANSWER_TASK: Final = "config.answer"
_BEAT_KEY: Final = "doctor:beat"
_LIFETIME_SECONDS: Final = 120


def keep_showing_beat() -> None:
    def loop() -> None:
        while True:
            with suppress(Exception):  # while Redis is down, the doctor says so instead
                cache.set(_BEAT_KEY, secrets.token_hex(8), _LIFETIME_SECONDS)
            time.sleep(1)

    threading.Thread(target=loop, daemon=True).start()


def latest_beat() -> object:
    return cache.get(_BEAT_KEY)


def call_a_worker(queue: str) -> Callable[[], bool]:
    """Queues a task as any other, and returns a way to ask whether it has been run."""
    key = f"doctor:answer:{secrets.token_hex(8)}"
    current_app.send_task(ANSWER_TASK, [key], queue=queue, ignore_result=True, expires=_LIFETIME_SECONDS)
    return lambda: cache.has_key(key)


def answer(key: str) -> None:
    cache.set(key, True, _LIFETIME_SECONDS)
