"""Keeping secrets out of logs and error pages.

An exception's message or a local variable could contain cards or a seed, so we show only its type and traceback.
"""

import copy
import logging
import re
import traceback
from typing import Any, Final

from django.urls import Resolver404, resolve
from django.views.debug import ExceptionReporter

from accounts.common.errors import name_of_error

_SEED: Final = re.compile(r"[0-9a-f]{64}")
_CONTROL: Final = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_WITHHELD: Final = "[withheld]"


class RedactingFormatter(logging.Formatter):
    """It also indents every line of an entry after the first, so that users' text cannot forge an entry."""

    def format(self, record: logging.LogRecord) -> str:
        record = _without_path(record)
        error = record.exc_info[1] if record.exc_info else None
        line = self.formatMessage(self._stamped(_without_error_text(record, error) if error else record))
        if error:
            line = line.replace(repr(error), type(error).__name__)  # asyncio puts it in the message
            line = "\n".join([line, *map(_type_and_traceback, reversed(_chain(error)))])
        line = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], line).replace("\n", "\n  ")
        return _SEED.sub(_WITHHELD, line)

    def _stamped(self, record: logging.LogRecord) -> logging.LogRecord:
        record.message, record.asctime = record.getMessage(), self.formatTime(record)
        return record


class RedactingReporter(ExceptionReporter):
    """Removes the same secrets from the error page that DIZHU_DEBUG shows."""

    def get_traceback_data(self) -> dict[str, Any]:
        data = super().get_traceback_data()
        for frame in data["frames"]:
            frame["vars"] = []
            if frame["exc_cause"]:
                frame["exc_cause"] = type(frame["exc_cause"]).__name__
        return {**data, "exception_value": _WITHHELD, "exception_notes": "", "unicode_hint": "", "template_info": None}


def _without_path(record: logging.LogRecord) -> logging.LogRecord:
    """Replace the request's path by its route. A path may contain a login code, an invitation or a table's id."""
    request = getattr(record, "request", None)
    if request is None or not isinstance(record.args, tuple):
        return record
    try:
        route = f"/{resolve(request.path_info).route}"
    except Resolver404:
        route = _WITHHELD
    path = request.path.encode("unicode_escape").decode()  # as Django passes it
    record = copy.copy(record)
    record.args = tuple(route if each == path else each for each in record.args or ())
    return record


def _without_error_text(record: logging.LogRecord, error: BaseException) -> logging.LogRecord:
    """Django and Daphne pass the error as an argument of their message, and Celery passes its text as `exc`."""
    record = copy.copy(record)
    if isinstance(record.args, tuple):
        record.args = tuple(type(each).__name__ if isinstance(each, BaseException) else each for each in record.args)
    elif record.args:
        record.args = {**record.args, "exc": type(error).__name__}
    return record


def _chain(error: BaseException | None) -> list[BaseException]:
    errors: list[BaseException] = []
    while error and error not in errors:
        errors.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return errors


def _type_and_traceback(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{name_of_error(error)}"
