"""Warm-ups for tests. A bot process imports this module, so it must not need Django."""

import time


def wait_for(path):
    while not path.exists():
        time.sleep(0.02)


def fail():
    raise MemoryError
