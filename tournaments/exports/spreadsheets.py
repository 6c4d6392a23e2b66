"""Rows as XLSX and as CSV. Players choose their own names, so no text may turn into a formula, a number or a date."""

import io
import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from defusedcsv import csv
from xlsxwriter import Workbook

from tournaments.exports.results import Cell, Sheet

_WIDEST: Final = 90
_FIGURE: Final = re.compile(r"(?=.*\d)[\d\s.,:/%()$¥e+\-年月日时分]+|true|false", re.IGNORECASE)
_FORMULA_SIGNS: Final = ("=", "+", "-", "@")


def as_xlsx(sheets: Iterable[Sheet]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        heading = workbook.add_format({"bold": True, "bottom": 1})
        text = workbook.add_format({"num_format": "@"})  # stays text even if somebody edits the cell
        for sheet in sheets:
            page = workbook.add_worksheet(sheet.title)
            page.write_row(0, 0, sheet.heading, heading)
            page.freeze_panes(1, 0)
            for row, cells in enumerate(sheet.rows, 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        page.write_string(row, column, cell, text)
                    else:
                        page.write_number(row, column, cell)
            for column, cells_below in enumerate(zip(sheet.heading, *sheet.rows, strict=True)):
                page.set_column(column, column, min(_WIDEST, max(map(_width, cells_below)) + 2))
    return file.getvalue()


def as_csv(sheet: Sheet) -> bytes:
    """With a byte order mark, without which Chinese Excel reads UTF-8 as GBK."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(sheet.heading)
    writer.writerows([_kept_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in sheet.rows)
    return file.getvalue().encode("utf-8-sig")


def _kept_as_text(cell: str) -> str:
    """What defusedcsv lets by: full-width signs, and names such as 007 or 3-1, which an unseen tab protects."""
    plain = unicodedata.normalize("NFKC", cell)
    if plain.startswith(_FORMULA_SIGNS):
        return f"'{cell}"
    return f"{cell}\t" if _FIGURE.fullmatch(plain) else cell


def _width(cell: Cell) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in str(cell))
