"""What the reader gives back, its limits, and the checks that every kind of roster goes through."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import regex
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import names
from accounts.clubs.rosters import words
from accounts.common.errors import InvalidField, Refused

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5000
MAX_LINES = MAX_ROWS + 500  # titles, headers and totals come on top of the people
MAX_COLUMNS = 100
_MAX_NOTE_LENGTH = 60
_MOST_CITED = 5

# The two ways in which an export keeps Excel from taking text for a number or a formula.
_GUARDED = regex.compile(r"""="(?<text>.*)"|'(?<text>[=+\-@0-9].*)""")
_UNREADABLE = regex.compile(r"\ufffd|^#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!)$")
_NUMBER_OR_FORMULA = regex.compile(r"^(?:=.+|[+\-@][!-~]+|[\d .,:/+\-]+(?:E\+\d+)?)$")
_LOST_CHARACTER = regex.compile(r"\p{Han}\?|\?\p{Han}|^\?+$")
_JOINED = regex.compile(r"^\p{L}[\p{L} ]*[/／、&＆+＋] ?\p{L}")
PHONE = regex.compile(r"(?<!\d)(?:86)?(1[3-9]\d)[ -]?(\d{4})[ -]?(\d{4})(?!\d)")
_LONG_NUMBER = regex.compile(r"\d{5,}(\d{3}[\dXx])")
_IP_ADDRESS = regex.compile(r"\d{1,3}(?:\.\d{1,3}){3}(?:\([^)]*\))? ?")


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
        """Columns count from 1, as lines do."""
        return self.cells[column - 1] if column <= len(self.cells) else ""


@dataclass(frozen=True)
class Row:
    """One person. `identifiers` holds their phone, staff or student numbers by kind; once checked, only the ends."""

    line: int
    name: str
    note: str = ""
    identifiers: Mapping[str, str] = field(default_factory=dict)


class Columns(NamedTuple):
    """Which column holds the names, and which make up the remark. None leaves it to the reader."""

    name: int | None = None
    remarks: Sequence[int] | None = None


class Column(NamedTuple):
    number: int
    heading: str
    example: str

    @property
    def label(self) -> str:
        return f"{self.heading.rstrip(':：') or self.number} · {self.example}"


class Note(NamedTuple):
    """Something that the reader had to guess or leave out. `code` is stable; `message` is translated."""

    code: str
    message: str


@dataclass(frozen=True)
class Roster:
    """`encoding` is None for a workbook or pasted text; `alternatives` are other encodings that make sense."""

    rows: list[Row]
    notes: list[Note]
    columns: list[Column]
    used: Columns
    encoding: str | None = None
    alternatives: list[str] = field(default_factory=list)


class Unreadable(Refused):
    pass


class Undecided(Unreadable):
    """The roster may yet be read, if the organiser chooses its encoding or one of its `columns`."""

    columns: Sequence[Column] = ()


def too_many_rows() -> Unreadable:
    return Unreadable("roster_too_long", _("A roster may have at most 5,000 rows. Split it, and import each part."))


def no_names(columns: Sequence[Column] = ()) -> Unreadable:
    message = _("No names were found. Put one person on each line, or head their column 姓名 or Name.")
    if len(columns) < 2:
        return Unreadable("no_names", message)
    refusal = Undecided("no_names", message)
    refusal.columns = columns
    return refusal


def columns_of(header: Line, body: list[Line]) -> list[Column]:
    """Those that hold anything."""
    width = min(MAX_COLUMNS, max((len(line.cells) for line in body), default=0))
    examples = {number: next(filter(None, (line.cell(number) for line in body)), "") for number in range(1, width + 1)}
    return [Column(number, header.cell(number)[:40], _masked(text) or "…") for number, text in examples.items() if text]


def note_on(code: str, message: str, lines: Iterable[Line | Row]) -> list[Note]:
    """A note that cites the first few of `lines` in place of `%(lines)s`; no note if there are none."""
    found = sorted((line.number, line.text) if isinstance(line, Line) else (line.line, line.name) for line in lines)
    cited = [
        _("line %(number)d “%(text)s”") % {"number": number, "text": Truncator(text[:200]).chars(24)}
        for number, text in found[:_MOST_CITED]
    ]
    if len(found) > _MOST_CITED:
        cited.append(_("and %(count)d more") % {"count": len(found) - _MOST_CITED})
    listed = pgettext("between the items of a list", ", ").join(cited)
    return [Note(code, message % {"lines": listed})] if found else []


def left_out(lines: Iterable[Line]) -> list[Note]:
    return note_on("lines_left_out", _("Left out, as no person seems to be meant: %(lines)s."), lines)


def check(roster: Roster) -> Roster:
    """Drops unfit names and repeats, hides private numbers, and notes what is doubtful."""
    if len(roster.rows) > MAX_ROWS:
        raise too_many_rows()
    people: dict[object, Row] = {}
    unfit, repeated = [], []
    for index, row in enumerate(roster.rows):
        if not (name := _display_name(row.name)):
            unfit.append(row)
            continue
        key = (words.name_key(name), *row.identifiers.values()) if row.identifiers else index
        if key in people:
            repeated.append(people[key])
        people[key] = _with_numbers_hidden(replace(row, name=name))
    rows = list(people.values())
    if len(rows) < len(unfit) or not rows:
        raise no_names(roster.columns)
    notes = [
        *roster.notes,
        *note_on(
            "unfit_name", _("Left out, as the name is over 32 characters long or cannot be read: %(lines)s."), unfit
        ),
        *note_on("repeated", _("Left out, as the same person signed up again later: %(lines)s."), repeated),
    ]
    return replace(roster, rows=rows, notes=notes + _doubts(rows))


def _display_name(typed: str) -> str:
    """Empty if it cannot be one."""
    if len(typed) > names.MAX_DISPLAY_CODE_POINTS or _UNREADABLE.search(typed):
        return ""
    guarded = _GUARDED.fullmatch(typed)
    try:
        return names.clean_display_name(guarded["text"] if guarded else typed)
    except InvalidField:
        return ""


def _with_numbers_hidden(row: Row) -> Row:
    kept = {"phone": 4, "number": 6}
    identifiers = {kind: number[-kept[kind] :] for kind, number in row.identifiers.items() if kind in kept}
    return replace(row, note=_masked(row.note), identifiers=identifiers)


def _masked(note: str) -> str:
    """A note is printed on a slip, so it keeps no IP address, and only the end of a phone or identity number."""
    without_address = _IP_ADDRESS.sub("", note[: 20 * _MAX_NOTE_LENGTH])
    return _LONG_NUMBER.sub(r"…\1", PHONE.sub(r"…\3", without_address))[:_MAX_NOTE_LENGTH].strip()


def _doubts(rows: list[Row]) -> list[Note]:
    counts = Counter(words.name_key(row.name) for row in rows)
    message = _("These share a name, and count as different people. If one is a repeat, leave it out: %(lines)s.")
    notes = note_on("same_name", message, (row for row in rows if counts[words.name_key(row.name)] > 1))
    for code, pattern, message in (
        ("odd_name", _NUMBER_OR_FORMULA, _("These look like numbers or formulas, and were kept as text: %(lines)s.")),
        (
            "maybe_several",
            _JOINED,
            _("Each of these was taken as one person. If it is several, give each a line: %(lines)s."),
        ),
        (
            "lost_character",
            _LOST_CHARACTER,
            _("A ? may stand for a rare character that was lost on saving. Saving as .xlsx keeps it: %(lines)s."),
        ),
    ):
        notes += note_on(code, message, (row for row in rows if pattern.search(row.name)))
    return notes
