"""Splits a stream into hand records: either one record over many lines, or one record on each line."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Final

from django.utils.translation import gettext as _

MAX_LENGTH: Final = 1_000_000  # characters; twenty times the longest hand with wide indentation

_BOM: Final = "\ufeff"


class BadRecord(Exception):
    """The reason why a record gets no answer. `at` is the index of the illegal action, if there is one."""

    def __init__(self, code: str, message: str, at: int | None = None) -> None:
        # The message may quote the input, so remove line breaks and terminal control characters.
        super().__init__("".join(letter if letter.isprintable() else " " for letter in message))
        self.code = code
        self.at = at


@dataclass(frozen=True)
class Entry:
    """The text that should be one record, and the line on which it starts."""

    line: int
    text: str

    def parse(self) -> object:
        """Returns the decoded JSON, or raises `BadRecord`."""
        if len(self.text) > MAX_LENGTH:
            raise BadRecord("too_large", _("This is too large to be a hand record."))
        try:
            return json.loads(self.text)
        except RecursionError:
            raise BadRecord("too_deep", _("This is nested too deeply to be a hand record.")) from None
        except json.JSONDecodeError as error:
            message = _("The JSON is damaged or cut short at line %(line)d, column %(column)d.")
            place = {"line": self.line + error.lineno - 1, "column": error.colno}
            raise BadRecord("bad_json", message % place) from None
        except ValueError:
            raise BadRecord("bad_json", _("A number is too long to be part of a hand record.")) from None


def read_entries(stream: io.BufferedReader) -> Iterator[Entry]:
    """Yields each record as soon as it is complete, so that a pipe gets its answers line by line.

    A line is kept pending only if it could be the start of a longer record, and no one-line record came before it.
    """
    pending: list[Entry] = []
    pending_length = 0
    one_per_line = False
    for line in _lines(stream):
        one_per_line = one_per_line or _is_a_record(line)
        if pending and (one_per_line or len(line.text) > MAX_LENGTH):
            yield from _regrouped(pending)
            pending, pending_length = [], 0
        if pending or (not one_per_line and _is_unfinished(line)):
            pending.append(line)
            pending_length += len(line.text) + 1
            if pending_length > MAX_LENGTH + 1:
                yield _joined(pending)  # too large, and there is no way to find its end
                return
        elif line.text.strip():
            yield line
    yield from _regrouped(pending)


def _lines(stream: io.BufferedReader) -> Iterator[Entry]:
    # Only ASCII matters in a record, so a player's name in another encoding is not an error.
    text = io.TextIOWrapper(stream, encoding=json.detect_encoding(stream.peek()), errors="replace")
    number = 0
    while line := text.readline(MAX_LENGTH + 2):
        number += 1
        rest = line
        while len(rest) == MAX_LENGTH + 2 and not rest.endswith("\n"):
            rest = text.readline(MAX_LENGTH + 2)
        yield Entry(number, line.removeprefix(_BOM).removesuffix("\n"))


def _value(entry: Entry) -> object:
    try:
        return entry.parse()
    except BadRecord:
        return None


def _is_a_record(line: Entry) -> bool:
    """Whether the line is a whole record or endgame. Any other object may be one action of an indented record."""
    value = _value(line)
    return isinstance(value, dict) and not value.keys().isdisjoint({"format", "rules", "deal", "landlord", "turn"})


def _is_unfinished(line: Entry) -> bool:
    text = line.text.strip()
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        ran_out = isinstance(error, json.JSONDecodeError) and error.pos == len(text)
        return ran_out and text.startswith(("{", "[")) and len(line.text) <= MAX_LENGTH
    return False


def _regrouped(lines: list[Entry]) -> Iterable[Entry]:
    """Joins all the lines if they make one JSON value. Otherwise each unindented line starts a new entry."""
    if lines and _value(whole := _joined(lines)) is not None:
        return [whole]
    groups: list[list[Entry]] = []
    indented = False
    for line in lines:
        closes = indented and line.text.startswith(("}", "]"))
        indented = line.text[:1].isspace() if line.text.strip() else indented
        if groups and (indented or closes or not line.text.strip()):
            groups[-1].append(line)
        else:
            groups.append([line])
    return map(_joined, groups)


def _joined(lines: list[Entry]) -> Entry:
    return Entry(lines[0].line, "\n".join(line.text for line in lines))
