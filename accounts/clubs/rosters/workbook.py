"""The cells of an .xlsx file, read with a bound on every kind of work that it can ask for."""

import warnings
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import openpyxl
import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import strangers
from accounts.clubs.rosters.roster import MAX_LINES, Line, Unreadable, too_many_rows
from accounts.clubs.rosters.words import tidy

_MAX_UNPACKED_BYTES = 16 * 1024 * 1024
_MAX_PARTS = 500
_MAX_SHEETS = 30
# Strings and styles are all loaded before the first cell is read, so they get less room than sheets do.
_MAX_SHEET_TAGS = 1_200_000
_MAX_OTHER_TAGS = 300_000
_MAX_CELLS = 1_500_000
# Formatting a whole row or column stretches a sheet one way. Stretched both ways, it is no roster.
_MAX_DECLARED_AREA = 100_000_000
_FORMULA = regex.compile(rb"<(?:\w+:)?f[ >]")
_ESCAPED_CONTROL = regex.compile(r"_x00[01][0-9A-Fa-f]_")

# It warns of styles and extensions that it would lose on saving, and we never save.
warnings.filterwarnings("ignore", module="openpyxl")


class Sheet(NamedTuple):
    title: str
    lines: list[Line]


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that hold anything."""
    try:
        return _Workbook(data, has_formulas=_inspect(data)).sheets()
    except Unreadable:
        raise
    except Exception as error:  # a damaged file can make zipfile and openpyxl raise nearly anything
        message = _("This workbook is damaged. Open it in Excel or WPS and save it again, or paste the names.")
        raise Unreadable("damaged_workbook", message) from error


def _inspect(data: bytes) -> bool:
    """Refuses a bomb before any XML is parsed. Says whether the workbook has formulas."""
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile gives no more of a part than its declared size, so a false one gains nothing.
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > _MAX_UNPACKED_BYTES:
            raise _too_big()
        is_plain = all(part.compress_type in (ZIP_STORED, ZIP_DEFLATED) for part in parts)
        if not is_plain or "xl/workbook.xml" not in archive.namelist():
            raise strangers.other_document()
        sheets, others = bytearray(), bytearray()
        for part in parts:
            with archive.open(part) as content:
                (sheets if "worksheets/" in part.filename else others).extend(content.read(part.file_size + 1))
    if sheets.count(b"<") > _MAX_SHEET_TAGS or others.count(b"<") > _MAX_OTHER_TAGS:
        raise _too_big()
    return bool(_FORMULA.search(sheets))


def _too_big() -> Unreadable:
    message = _("This workbook unpacks to far more than a roster needs. Copy the names into a new one, or paste them.")
    return Unreadable("workbook_too_large", message)


class _Workbook:
    def __init__(self, data: bytes, has_formulas: bool) -> None:
        self._results = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        self._sources = (
            openpyxl.load_workbook(BytesIO(data), read_only=True, keep_links=False) if has_formulas else None
        )
        self._cells_left = _MAX_CELLS

    def sheets(self) -> list[Sheet]:
        visible = [sheet for sheet in self._results.worksheets if sheet.sheet_state == "visible"]
        if len(visible) > _MAX_SHEETS:
            raise _too_big()
        read = (Sheet(sheet.title, self._lines(sheet)) for sheet in visible)
        return [sheet for sheet in read if sheet.lines]

    def _lines(self, sheet: Any) -> list[Line]:
        if (sheet.max_row or 0) * (sheet.max_column or 0) > _MAX_DECLARED_AREA:
            raise _too_big()
        lines = []
        for number, values in enumerate(self._values(sheet), 1):
            self._cells_left -= len(values) or 1
            if self._cells_left < 0:
                raise _too_big()
            if values and any(cells := [_shown(value) for value in values]):
                lines.append(Line(number, cells))
            if len(lines) > MAX_LINES:
                raise too_many_rows()
        return lines

    def _values(self, sheet: Any) -> Iterator[list[object]]:
        sheet.reset_dimensions()  # some programs declare a single cell, whatever the sheet holds
        if self._sources is None:
            yield from sheet.values
            return
        source: Any = self._sources[sheet.title]
        source.reset_dimensions()
        for cells, typed in zip(sheet.rows, source.values, strict=True):
            # A formula with no stored result is text that a program mistook for one, such as the nickname =_=.
            yield [
                text if cell.value is None and cell.data_type == "n" else cell.value
                for cell, text in zip(cells, typed, strict=True)
            ]


def _shown(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    if isinstance(value, bool):
        return str(value).upper()
    return tidy(_ESCAPED_CONTROL.sub(" ", str(value)))
