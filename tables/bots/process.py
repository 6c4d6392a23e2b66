"""The child processes in which bots and the coach think. In the web process they would hold the GIL and slow it down.

Each kind of thinking has its own process, started on first use, so that none waits for another to compile or to finish.
A busy expert gets more of them, up to one for each spare core.
The child processes import this module, so it must not need Django.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from random import Random
from typing import Any, Final, ParamSpec, TypeVar, cast

from engine.catalog import GAMES
from engine.game import Action, Appraisal, View

_SECONDS_TO_START: Final = 30
_SECONDS_TO_WARM_UP: Final = 900
_SECONDS_IDLE: Final = 600

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

EXPERT: Final = "expert"
QUICK_EXPERT: Final = "quick expert"  # not a level that a host can choose

_CORES: Final = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
SPARE_CORES: Final = min(max(1, _CORES - 1), 8)  # one is left for moves, and one worker cannot keep more than 8 busy


class NoAnswer(Exception):
    """The process gave no result. The message names only the kind of error, since an error's text could hold cards."""


class ProcessLost(NoAnswer):
    """The process died or hung, perhaps for reasons unrelated to the call. The next call starts a new process."""


class WarmingUp(NoAnswer):
    """The process is still warming up. Nothing is wrong: try again later."""

    def __init__(self, seconds: float) -> None:
        super().__init__("WarmingUp")
        self.seconds = seconds  # how long it has been warming up


@dataclass(frozen=True, kw_only=True)
class ProcessOptions:
    niceness: int
    seconds_to_think: float
    imports: tuple[str, ...] = ()  # imported at startup, so that they do not count as thinking time
    warm_up: Callable[[], None] | None = None  # slow preparation; until it ends, calls raise `WarmingUp`
    seconds_idle: float | None = None  # after this long without a call, the process exits to free its memory


class BotProcess:
    """A low-priority process that runs one call at a time. A pool would not do, as it cannot stop a call that hangs.

    The process starts with the first call. Arguments and results must be picklable.
    """

    def __init__(self, options: ProcessOptions) -> None:
        self._options = options
        self._process: _Process | None = None
        self._lock = threading.Lock()

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    def ask(self, work: Callable[Question, Answer], *args: Question.args, **kwargs: Question.kwargs) -> Answer:
        """Runs `work` in the process and returns its result, or raises `NoAnswer`."""
        try:
            with self._lock:
                if self._process is None or not self._process.is_alive():
                    self._process = _Process(self._options)
                answer = self._process.ask((work, args, kwargs))
        except (OSError, EOFError) as error:
            raise ProcessLost(type(error).__name__) from None
        if isinstance(answer, NoAnswer):
            raise answer
        return cast(Answer, answer)


class BotPool:
    """A `BotProcess`, and more that help it while it is busy. The helpers exit when they are idle."""

    def __init__(self, options: ProcessOptions, size: int) -> None:
        self._main = BotProcess(options)
        self._helpers = [BotProcess(replace(options, seconds_idle=_SECONDS_IDLE)) for _ in range(size - 1)]

    def ask(self, work: Callable[Question, Answer], *args: Question.args, **kwargs: Question.kwargs) -> Answer:
        if self._main.is_busy and (helper := next((each for each in self._helpers if not each.is_busy), None)):
            with suppress(WarmingUp):
                return helper.ask(work, *args, **kwargs)
        return self._main.ask(work, *args, **kwargs)


def think(game_name: str, level: str, view: View, seed: str, *, is_solo: bool = False) -> Action:
    """Returns the move that a bot of this level chooses, or raises `NoAnswer`."""
    experts = _solo_experts if is_solo else _experts
    process = experts[game_name] if level in (EXPERT, QUICK_EXPERT) else _heuristics
    return process.ask(_choose, game_name, level, view, seed)


def appraise(game_name: str, view: View, action: Action, seed: str) -> Appraisal:
    """Returns the coach's judgement of a move, or raises `NoAnswer`."""
    return _coaches[game_name].ask(_appraise, game_name, view, action, seed)


class _Process:
    def __init__(self, options: ProcessOptions) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, child_end = context.Pipe()
        self._child = context.Process(target=_answer_questions, args=[child_end, options], daemon=True)
        self._options, self._started_at, self._ready = options, time.monotonic(), False
        with child_end:
            self._child.start()

    def is_alive(self) -> bool:
        return self._child.is_alive()

    def ask(self, question: object) -> Any:
        try:
            self._ready = self._ready or self._wait_until_ready()
            self._pipe.send(question)
            return self._receive(self._options.seconds_to_think)
        except (OSError, EOFError):
            self._child.kill()
            self._child.join()
            raise

    def _wait_until_ready(self) -> Any:
        if self._options.warm_up is None:
            return self._receive(_SECONDS_TO_START)
        age = time.monotonic() - self._started_at
        if age < _SECONDS_TO_WARM_UP and not self._pipe.poll():
            raise WarmingUp(age)
        return self._receive(0)

    def _receive(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError
        return self._pipe.recv()


def _answer_questions(pipe: Connection, options: ProcessOptions) -> None:
    """The main loop of the child process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server handles Ctrl-C, and then ends this process
    if hasattr(os, "nice"):
        os.nice(options.niceness)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in options.imports:
        import_module(module)
    # If the warm-up fails, every call gets that failure. A new process for each call would only fail again.
    failure = _answer(options.warm_up, (), {}) if options.warm_up else None
    with suppress(OSError, EOFError):  # the server has gone
        pipe.send(True)
        while pipe.poll(options.seconds_idle):
            question = pipe.recv()
            pipe.send(failure or _answer(*question))


def _end_with_parent() -> None:
    """Exits when the server does, since a server that was killed cannot stop its children."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _answer(work: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]) -> object:
    try:
        return work(*args, **kwargs)
    except Exception as error:
        return NoAnswer(type(error).__name__)


def _warm_up(game_name: str) -> None:
    GAMES[game_name].warm_up()


def _choose(game_name: str, level: str, view: View, seed: str) -> Action:
    game = GAMES[game_name]
    bot = (game.quick_expert or game.bots[EXPERT]) if level == QUICK_EXPERT else game.bots[level]
    action: Action = bot(view, Random(seed))
    return action


def _appraise(game_name: str, view: View, action: Action, seed: str) -> Appraisal:
    judge = GAMES[game_name].appraise
    if judge is None:
        raise NotImplementedError
    return judge(view, action, Random(seed))


_heuristics: Final = BotProcess(ProcessOptions(niceness=5, seconds_to_think=3, imports=(__name__,)))


_experts: Final = {
    name: BotPool(ProcessOptions(niceness=5, seconds_to_think=3, warm_up=partial(_warm_up, name)), SPARE_CORES)
    for name in GAMES
}


# The daily has no clock, so its experts give way to those of live tables.
_solo_experts: Final = {
    name: BotPool(
        ProcessOptions(niceness=10, seconds_to_think=20, warm_up=partial(_warm_up, name), seconds_idle=_SECONDS_IDLE),
        SPARE_CORES,
    )
    for name in GAMES
}


_coaches: Final = {
    name: BotProcess(
        ProcessOptions(niceness=10, seconds_to_think=20, warm_up=partial(_warm_up, name), seconds_idle=_SECONDS_IDLE)
    )
    for name in GAMES
}
