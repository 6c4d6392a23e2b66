"""For a thinking process to run, so it must not need Django."""

import time


def wait_for(path):
    while not path.exists():
        time.sleep(0.02)


def fail():
    raise MemoryError
