"""What the reader returns, its limits, and the checks that every roster goes through."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import regex
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.clubs.rosters import wording, words
from accounts.common.errors import InvalidField, Refused

MAX_ROWS = 5000
MAX_LINES = MAX_ROWS + 500  # the people, and titles, headers and totals
MAX_COLUMNS = 100
_MAX_CITED = 5
# Exports write ="007" or '007 so that Excel keeps the cell as text.
_ESCAPED = regex.compile(r"""="(?<text>.*)"|'(?<text>[=+\-@0-9].*)""")
_DAMAGED = regex.compile(r"\ufffd|^#(?:N/A|[A-Z/0]+[!?])$")
_SUSPECT_NAMES = {
    "odd_name": regex.compile(r"^(?:=.+|[+\-@][!-~]+|[\d .,:/+\-]+(?:E\+\d+)?)$"),
    "maybe_several": regex.compile(r"^\p{L}[\p{L} ]*[/／、&＆+＋] ?\p{L}"),
    "lost_character": regex.compile(r"\p{Han}\?|\?\p{Han}|^\?+$"),
}


class Line(NamedTuple):
    """A row of a sheet or of a text. Lines and columns count from 1."""

    number: int
    cells: list[str]
    merged: Mapping[int, str] = {}  # by column: the text of a merged cell that began on an earlier line

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int) -> str:
        return self.cells[column - 1] if column <= len(self.cells) else ""

    def with_cell(self, column: int, text: str) -> "Line":
        return self._replace(cells=[*map(self.cell, range(1, column)), text, *self.cells[column:]])


NO_HEADER = Line(0, [])


class Doubt(StrEnum):
    """Why a row is left out, unless the organiser puts it back."""

    NOT_A_PERSON = "not_a_person"
    NO_NAME = "no_name"
    REPEATED = "repeated"
    YOURSELF = "yourself"


@dataclass(frozen=True)
class Row:
    line: int
    name: str
    note: str = ""
    identifiers: Mapping[str, str] = field(default_factory=dict)  # phone and staff numbers; `check` keeps their ends
    doubt: Doubt | None = None
    nicknames: Sequence[str] = ()
    identity: Sequence[str] | None = None  # two rows with the same name and identity are one person
    guess: str = ""  # the code of a note that should cite this row
    team: str | None = None  # None if the roster does not name teams


class Columns(NamedTuple):
    """Which columns hold the names, the remark and the team. None lets the reader choose."""

    name: int | None = None
    remarks: Sequence[int] | None = None
    team: int | None = None  # 0 for none


class Column(NamedTuple):
    number: int
    heading: str
    example: str


@dataclass
class Roster:
    rows: list[Row]
    columns: list[Column]
    used: Columns
    notes: dict[str, str] = field(default_factory=dict)  # what was guessed or left out: a message by code
    encoding: str | None = None  # None for a workbook or pasted text

    def add_note(self, code: str, **values: object) -> None:
        self.notes[code] = wording.NOTES[code] % values


class Unreadable(Refused):
    def __init__(self, code: str, message: StrOrPromise = "", columns: Sequence[Column] = ()) -> None:
        super().__init__(code, message or wording.ERRORS[code])
        self.columns = columns


class Undecided(Unreadable):
    """The roster may still be read, if the organiser chooses its encoding or one of its `columns`."""


def columns_of(body: list[Line], header: Line) -> list[Column]:
    """The columns that hold anything."""
    width = min(MAX_COLUMNS, max((len(line.cells) for line in body), default=0))
    first = {number: next(filter(None, (line.cell(number) for line in body)), "") for number in range(1, width + 1)}
    return [Column(number, header.cell(number)[:40], words.masked(text)) for number, text in first.items() if text]


def check(roster: Roster) -> Roster:
    """Cleans the names, marks repeats, hides private numbers, and adds the notes that cite rows."""
    if len(roster.rows) > 2 * MAX_ROWS or sum(not row.doubt for row in roster.rows) > MAX_ROWS:
        raise Unreadable("roster_too_long")
    rows, seen = [], set()
    cited: dict[str, list[Row]] = defaultdict(list)  # by the code of a note
    for row in roster.rows:
        name = _display_name(words.masked(row.name)[: names.MAX_LENGTH] if row.doubt else row.name)
        if not name:
            cited["unfit_name"] += [] if row.doubt else [row]
            continue
        doubt = row.doubt
        if not doubt and row.identity is not None:
            person = (words.name_key(name), *row.identity)
            doubt = Doubt.REPEATED if person in seen else None
            seen.add(person)
        ends = {kind: number[-4 if kind == "phone" else -6 :] for kind, number in row.identifiers.items()}
        team = row.team and _display_name(words.masked(row.team)[: names.MAX_LENGTH])
        rows.append(replace(row, name=name, note=words.masked(row.note), identifiers=ends, doubt=doubt, team=team))
    counts = Counter(words.name_key(row.name) for row in rows if not row.doubt)
    if counts.total() < max(1, len(cited["unfit_name"])):
        raise (Undecided if len(roster.columns) > 1 else Unreadable)("no_names", columns=roster.columns)
    for row in rows:
        for code in filter(None, _note_codes(row, has_namesake=counts[words.name_key(row.name)] > 1)):
            cited[code].append(row)
    for code in filter(cited.get, cited):
        roster.add_note(code, lines=_citation(cited[code]))
    return replace(roster, rows=rows)


def _display_name(typed: str) -> str:
    """Empty if it cannot be a display name."""
    if len(typed) > names.MAX_DISPLAY_CODE_POINTS or _DAMAGED.search(typed):
        return ""
    escaped = _ESCAPED.fullmatch(typed)
    try:
        return names.clean_display_name(escaped["text"] if escaped else typed)
    except InvalidField:
        return ""


def _note_codes(row: Row, *, has_namesake: bool) -> list[str]:
    if row.doubt == Doubt.NOT_A_PERSON:
        return [] if words.is_title(row.name) else ["lines_left_out"]
    if row.doubt:
        return [row.doubt.value]
    suspect = [code for code, pattern in _SUSPECT_NAMES.items() if pattern.search(row.name)]
    return [row.guess, "same_name" if has_namesake else "", *suspect]


def _citation(rows: list[Row]) -> str:
    cited = [_("line %(number)d “%(text)s”") % {"number": row.line, "text": row.name[:24]} for row in rows[:_MAX_CITED]]
    if len(rows) > _MAX_CITED:
        cited.append(_("and %(count)d more") % {"count": len(rows) - _MAX_CITED})
    return pgettext("between the items of a list", ", ").join(cited)
