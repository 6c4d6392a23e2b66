"""What the reader gives back, and the limits of what it takes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.site.errors import Refused

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5000
# Titles, headers and totals come on top of the people.
MAX_LINES = MAX_ROWS + 500
_MOST_CITED = 5


class Line(NamedTuple):
    """A row of a sheet or of a text, with at least one cell that is not empty."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Row:
    """One person. `identifiers` holds the ends of their phone, staff or student numbers, by kind."""

    line: int
    name: str
    note: str = ""
    identifiers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Note:
    """Something that the reader had to guess or leave out. `code` is stable; `message` is translated."""

    code: str
    message: str


@dataclass(frozen=True)
class Roster:
    """`encoding` is None for a workbook or pasted text; `alternatives` are other encodings that make sense."""

    rows: list[Row]
    notes: list[Note] = field(default_factory=list)
    encoding: str | None = None
    alternatives: list[str] = field(default_factory=list)


class Unreadable(Refused):
    pass


def too_large() -> Unreadable:
    return Unreadable("roster_too_large", _("A roster may be at most 2 MB. Keep only the names, and try again."))


def too_many_rows() -> Unreadable:
    return Unreadable("roster_too_long", _("A roster may have at most 5,000 rows. Split it, and import each part."))


def no_names() -> Unreadable:
    message = _("No names were found. Put one person on each line, or head their column 姓名 or Name.")
    return Unreadable("no_names", message)


def note_on(code: str, message: str, lines: Iterable[tuple[int, str]]) -> list[Note]:
    """A note that cites the first few of `lines` in place of `%(lines)s`; no note if there are none."""
    found = sorted(lines)
    cited = [
        _("line %(number)d “%(text)s”") % {"number": number, "text": Truncator(text[:200]).chars(24)}
        for number, text in found[:_MOST_CITED]
    ]
    if len(found) > _MOST_CITED:
        cited.append(_("and %(count)d more") % {"count": len(found) - _MOST_CITED})
    return [Note(code, message % {"lines": listed(cited)})] if found else []


def left_out(lines: Iterable[tuple[int, str]]) -> list[Note]:
    return note_on("lines_left_out", _("Left out, as no person seems to be meant: %(lines)s."), lines)


def listed(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)
