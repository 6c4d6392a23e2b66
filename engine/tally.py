"""Scoring a hand that was played with real cards, from a few questions about it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Generic, TypeVar

from msgspec import Struct

Answer = int | str
Answers = Mapping[str, Answer]
"""By a question's `key`."""

NO_OR_YES: Final = ("no", "yes")

_RulesT = TypeVar("_RulesT")


class BadAnswer(Exception):
    """The answer to the question with this key is missing, or cannot be true."""

    def __init__(self, code: str, key: str) -> None:
        super().__init__(code)
        self.code = code
        self.key = key


class Question(Struct, frozen=True):
    code: str
    choices: tuple[Answer, ...]
    default: Answer | None = None  # without one, it must be answered if the score depends on it
    seat: int | None = None  # whom it is about, if it is asked for each seat

    @property
    def key(self) -> str:
        return self.code if self.seat is None else f"{self.code}_{self.seat}"


def who_was_landlord(seats: int) -> Question:
    """The one question whose answer is a seat."""
    return Question("landlord", tuple(range(seats)))


@dataclass(frozen=True)
class Tally(Generic[_RulesT]):
    questions: Callable[[_RulesT], Sequence[Question]]
    """All that a hand's scores depend on under these rules, in the order to ask."""
    settle: Callable[[_RulesT, Answers], tuple[int, ...]]
    """The scores by seat, for answers that are among the choices. Callers use `scores`."""

    def scores(self, rules: _RulesT, answers: Answers) -> tuple[int, ...]:
        """The scores by seat. Raises `BadAnswer`."""
        asked = {question.key: question for question in self.questions(rules)}
        for key, answer in answers.items():
            if key not in asked or answer not in asked[key].choices:
                raise BadAnswer("no_such_answer", key)
        defaults = {key: question.default for key, question in asked.items() if question.default is not None}
        return self.settle(rules, _Required({**defaults, **answers}))


class _Required(dict[str, Answer]):
    def __missing__(self, key: str) -> Answer:
        raise BadAnswer("unanswered", key)
