"""Text for the engine's questions about a hand, and for their answers. It is looked up by code, never by game."""

from collections.abc import Sequence
from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from engine.tally import Answer, Answers, BadAnswer, Question

_QUESTIONS: Final = {
    "landlord": pgettext_lazy("question", "Landlord"),
    "winner": pgettext_lazy("question", "Who won"),
    "bid": pgettext_lazy("question", "Bid"),
    "robs": pgettext_lazy("question", "Times robbed"),
    "bombs": pgettext_lazy("question", "Bombs"),
    "soft_bombs": pgettext_lazy("question", "Soft bombs"),
    "hard_bombs": pgettext_lazy("question", "Hard bombs"),
    "spring": pgettext_lazy("question", "Spring"),
    "double": pgettext_lazy("question", "%(name)s doubled"),
    "raise": pgettext_lazy("question", "%(name)s raised by"),
    "multiplied": pgettext_lazy("question", "Doubles"),
    "open_hand": pgettext_lazy("question", "Open hand"),
    "contract": pgettext_lazy("question", "Bid"),
    "points": pgettext_lazy("question", "Landlord’s points"),
    "went_for_spring": pgettext_lazy("question", "Played for a spring"),
    "blind": pgettext_lazy("question", "Kitty left unseen"),
}

_HELP: Final = {
    "bombs": _("Count a rocket as one."),
    "hard_bombs": _("Count a rocket and a pure bomb here too."),
    "spring": _("By either side."),
    "points": _("After any fines. A spring needs none."),
}
_SHOWDOWN_HELP: Final = _("If nobody bid, choose the player who pays as the landlord, and then “Showdown”.")

_ANSWERS: Final = {
    "no": pgettext_lazy("answer", "No"),
    "yes": pgettext_lazy("answer", "Yes"),
    "landlord": pgettext_lazy("answer", "Landlord won"),
    "farmers": pgettext_lazy("answer", "Farmers won"),
    "showdown": pgettext_lazy("answer", "Showdown"),
    "spring": pgettext_lazy("answer", "Spring"),
    "made": pgettext_lazy("answer", "Made"),
    "failed": pgettext_lazy("answer", "Failed"),
}

_BAD_ANSWERS: Final = {
    "unanswered": _("Choose an answer."),
    "no_such_answer": _("These rules have no such answer."),
    "redouble_alone": _("The landlord can redouble only after a farmer has doubled."),
    "spring_was_bid": _("A spring was bid, so say whether it was made."),
    "blind_needs_spring_bid": _("The kitty can be left only after a bid of spring."),
}


def question_text(question: Question, names: Sequence[str]) -> str:
    text = str(_QUESTIONS.get(question.code, question.code.replace("_", " ").capitalize()))
    return text if question.seat is None else text % {"name": names[question.seat]}


def question_help(question: Question) -> StrOrPromise:
    return _SHOWDOWN_HELP if "showdown" in question.choices else _HELP.get(question.code, "")


def answer_text(question: Question, answer: Answer, names: Sequence[str]) -> str:
    if question.code == "landlord":
        return names[int(answer)]
    return f"×{answer}" if question.code == "raise" else str(_ANSWERS.get(str(answer), answer))


def bad_answer_text(error: BadAnswer) -> StrOrPromise:
    return _BAD_ANSWERS.get(error.code, _BAD_ANSWERS["no_such_answer"])


def hand_text(questions: Sequence[Question], answers: Answers, names: Sequence[str]) -> str:
    """Sums a hand up in a line, leaving out the answers that are the usual ones."""

    def told(question: Question, answer: Answer) -> str:
        asked, answered = question_text(question, names), answer_text(question, answer, names)
        return answered if question.code == "winner" else asked if answer == "yes" else f"{asked} {answered}"

    given = ((question, answers.get(question.key, question.default)) for question in questions)
    return " · ".join(told(each, answer) for each, answer in given if answer is not None and answer != each.default)


def signed(score: int) -> str:
    return f"{score:+d}".replace("-", "−") if score else "0"


def headings(questions: Sequence[Question]) -> list[str]:
    """The columns of a printed sheet. What is asked for each seat shares one."""
    codes = dict.fromkeys("multiplied" if question.seat is not None else question.code for question in questions)
    return [str(_QUESTIONS.get(code, code)) for code in codes]
