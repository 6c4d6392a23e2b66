"""The processes in which bots and the coach think. In the web process they would hold the GIL against people."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from random import Random
from typing import Any, Final, ParamSpec, TypeVar, cast

from engine.catalog import GAMES
from engine.game import Action, Appraisal, View

_SECONDS_TO_START: Final = 30
_SECONDS_TO_WARM_UP: Final = 900

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

EXPERT: Final = "expert"


# WAS: A low-priority process that answers one question at a time. A pool would not do: it cannot end a call that hangs.
# WAS: That process imports this module, so it must not need Django.


class NoAnswer(Exception):
    """Names only the kind of failure, because an exception's own text could hold cards."""


class Lost(NoAnswer):
    """The process died or hung, which may be no fault of the question. The next one goes to a new process."""


class WarmingUp(NoAnswer):
    """Nothing is wrong: ask again later."""

    def __init__(self, seconds: float) -> None:
        super().__init__("WarmingUp")
        self.seconds = seconds  # so far


@dataclass(frozen=True, kw_only=True)
class Habits:
    niceness: int
    seconds_to_think: float
    imports: tuple[str, ...] = ()  # as part of starting, so that they do not count as thinking
    warm_up: Callable[[], None] | None = None  # slow preparation, for which no caller is kept waiting
    seconds_idle: float | None = None  # after which the process ends, and gives its memory back


class BotProcess:
    """Its process starts with the first question. Whatever goes to it or comes back must pickle."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._process: _Process | None = None
        self._one_at_a_time = threading.Lock()

    def ask(self, work: Callable[Question, Answer], *args: Question.args, **kwargs: Question.kwargs) -> Answer:
        """Raises `NoAnswer`."""
        try:
            with self._one_at_a_time:
                if self._process is None or not self._process.is_alive():
                    self._process = _Process(self._habits)
                answer = self._process.ask((work, args, kwargs))
        except (OSError, EOFError) as error:
            raise Lost(type(error).__name__) from None
        if isinstance(answer, NoAnswer):
            raise answer
        return cast(Answer, answer)


class _Process:
    def __init__(self, habits: Habits) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._child = context.Process(target=_answer_questions, args=[far_end, habits], daemon=True)
        self._habits, self._born, self._ready = habits, time.monotonic(), False
        with far_end:
            self._child.start()

    def is_alive(self) -> bool:
        return self._child.is_alive()

    def ask(self, question: object) -> Any:
        try:
            self._ready = self._ready or self._get_ready()
            self._pipe.send(question)
            return self._receive(self._habits.seconds_to_think)
        except (OSError, EOFError):
            self._child.kill()
            self._child.join()
            raise

    def _get_ready(self) -> Any:
        if self._habits.warm_up is None:
            return self._receive(_SECONDS_TO_START)
        age = time.monotonic() - self._born
        if age < _SECONDS_TO_WARM_UP and not self._pipe.poll():
            raise WarmingUp(age)
        return self._receive(0)

    def _receive(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


def _answer_questions(pipe: Connection, habits: Habits) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    if hasattr(os, "nice"):
        os.nice(habits.niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in habits.imports:
        import_module(module)
    # A warm-up that fails is the answer to every question: a new process for each would only fail again.
    failure = _answer(habits.warm_up, (), {}) if habits.warm_up else None
    with suppress(OSError, EOFError):  # the server has gone
        pipe.send(True)
        while pipe.poll(habits.seconds_idle):
            question = pipe.recv()
            pipe.send(failure or _answer(*question))


def _end_with_parent() -> None:
    """A server that is killed outright cannot stop a bot that is thinking."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _answer(work: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]) -> object:
    try:
        return work(*args, **kwargs)
    except Exception as error:
        return NoAnswer(type(error).__name__)


# WAS: Where bots and the coach think. In the web process they would hold the GIL against people.
# WAS: Each kind of thinking has its own process, started when first needed, so that none waits for another to
# WAS: compile or
# WAS: to finish. Those processes import this module, so it must not need Django.


def think(game_name: str, level: str, view: View, seed: str) -> Action:
    """Raises `NoAnswer`."""
    thinker = _experts[game_name] if level == EXPERT else _heuristics
    return thinker.ask(_choose, game_name, level, view, seed)


def appraise(game_name: str, view: View, action: Action, seed: str) -> Appraisal:
    """Raises `NoAnswer`."""
    return _coaches[game_name].ask(_appraise, game_name, view, action, seed)


def _warm_up(game_name: str) -> None:
    GAMES[game_name].warm_up()


def _choose(game_name: str, level: str, view: View, seed: str) -> Action:
    action: Action = GAMES[game_name].bots[level](view, Random(seed))
    return action


def _appraise(game_name: str, view: View, action: Action, seed: str) -> Appraisal:
    judge = GAMES[game_name].appraise
    if judge is None:
        raise NotImplementedError
    return judge(view, action, Random(seed))


_heuristics: Final = BotProcess(Habits(niceness=5, seconds_to_think=3, imports=(__name__,)))
_experts: Final = {
    name: BotProcess(Habits(niceness=5, seconds_to_think=3, warm_up=partial(_warm_up, name))) for name in GAMES
}
_coaches: Final = {
    name: BotProcess(Habits(niceness=10, seconds_to_think=20, warm_up=partial(_warm_up, name), seconds_idle=600))
    for name in GAMES
}
