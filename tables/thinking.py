"""Bots think in a low-priority process of their own: in the web process they would hold the GIL against people.

That process imports this module, so it must not need Django.
"""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from random import Random
from typing import Final

from engine.catalog import game_named
from engine.game import Action, View

_PATIENCE_SECONDS: Final = 10
_pool_lock = threading.Lock()


class NoAnswer(Exception):
    """Names only the kind of failure, because an exception's own text could hold cards."""


def think(game_name: str, level: str, view: View, seed: str) -> Action:
    try:
        with _pool_lock:
            answer = _pool().submit(_think, game_name, level, view, seed)
        return answer.result(_PATIENCE_SECONDS)
    except Exception as error:
        if isinstance(error, BrokenExecutor):
            _pool.cache_clear()
        raise NoAnswer(type(error).__name__) from None


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A server that is killed outright cannot tell us to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _think(game_name: str, level: str, view: View, seed: str) -> Action:
    action: Action = game_named(game_name).bots[level](view, Random(seed))
    return action
