"""The child processes in which the solver runs, and its bounds. In the web process it would slow every table down.

Most questions take a few milliseconds. One that takes more moves to a second process, so that the others never wait
for it. The children import this module, so it must not need Django.
"""

from collections.abc import Container, Sequence
from typing import Any, Final, NamedTuple

from engine.catalog import endgames, puzzles
from engine.errors import IllegalAction
from tables.bots.process import BotProcess, ProcessOptions

QUICK: Final = puzzles.Effort(steps=100_000)
THOROUGH: Final = puzzles.Effort(steps=endgames.MOST_STEPS, finesse=400_000)
_STEPS_FOR_A_MISSED_WIN: Final = 30_000

_quick: Final = BotProcess(ProcessOptions(niceness=5, seconds_to_think=10, imports=(__name__,)))
_thorough: Final = BotProcess(ProcessOptions(niceness=10, seconds_to_think=30, imports=(__name__,), seconds_idle=60))


class _Refusal(NamedTuple):
    """An `IllegalAction` on its way from the child, which reports an exception only by its name."""

    code: str
    facts: dict[str, Any]


def answer(question: puzzles.Question, effort: puzzles.Effort) -> puzzles.Answer | None:
    """None if it needs more effort. Raises `IllegalAction` and `NoAnswer`."""
    answered = (_quick if effort == QUICK else _thorough).ask(_answer, question, effort)
    if isinstance(answered, _Refusal):
        raise IllegalAction(answered.code, **answered.facts)
    return answered


def missed_win(turns: Sequence[tuple[object, object]], own: Container[int]) -> puzzles.MissedWin | None:
    """Raises `NoAnswer`."""
    return _quick.ask(puzzles.missed_win, turns, own, _STEPS_FOR_A_MISSED_WIN)


def _answer(question: puzzles.Question, effort: puzzles.Effort) -> puzzles.Answer | _Refusal | None:
    try:
        return puzzles.answer(question, effort)
    except IllegalAction as refusal:
        return _Refusal(refusal.code, refusal.facts)
    except endgames.TooHard:
        return None
