"""Bots think in a low-priority process of their own: in the web process they would hold the GIL against people.

That process imports this module, so it must not need Django.
"""

import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import Connection
from random import Random
from typing import Any, Final

from engine.catalog import game_named
from engine.game import Action, View

_SECONDS_TO_THINK: Final = 3
_SECONDS_TO_START: Final = 30


class NoAnswer(Exception):
    """Names only the kind of failure, because an exception's own text could hold cards."""


class _Thinker:
    """A process that takes one question at a time. A pool would not do: it cannot end a call that hangs."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_answer_questions, args=[far_end], daemon=True)
        self._started = False
        with far_end:
            self._process.start()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def ask(self, *question: object) -> Any:
        try:
            if not self._started:
                self._started = self._receive(_SECONDS_TO_START)
            self._pipe.send(question)
            return self._receive(_SECONDS_TO_THINK)
        except (OSError, EOFError):
            self._process.kill()
            self._process.join()
            raise

    def _receive(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


_thinker: _Thinker | None = None
_one_at_a_time = threading.Lock()


def think(game_name: str, level: str, view: View, seed: str) -> Action:
    """Raises `NoAnswer` if the bot fails, dies or hangs. The next call then finds a process that works."""
    global _thinker
    try:
        with _one_at_a_time:
            if _thinker is None or not _thinker.is_alive():
                _thinker = _Thinker()
            answer: Action | NoAnswer = _thinker.ask(game_name, level, view, seed)
    except (OSError, EOFError) as error:
        raise NoAnswer(type(error).__name__) from None
    if isinstance(answer, NoAnswer):
        raise answer
    return answer


def _answer_questions(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        pipe.send(True)
        while True:
            pipe.send(_answer(*pipe.recv()))
    except (OSError, EOFError):
        return  # the server has gone


def _end_with_parent() -> None:
    """A server that is killed outright cannot stop a bot that is thinking."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _answer(game_name: str, level: str, view: View, seed: str) -> Action | NoAnswer:
    try:
        action: Action = game_named(game_name).bots[level](view, Random(seed))
    except Exception as error:
        return NoAnswer(type(error).__name__)
    return action
