"""A program that reads a workbook from standard input and prints its sheets, or an error code, as JSON.

It has a process of its own because calamine allocates the whole rectangle around a sheet's cells before we can measure
it. A tiny file with one distant cell would cost the server 3 GB.
"""

import json
import re
import sys
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

_MAX_UNPACKED_BYTES = 16 * 1024 * 1024
_MAX_CELLS = 1_500_000
_MAX_MEMORY_BYTES = 512 * 1024 * 1024
# A formula with no stored result is text that a program mistook for one, such as the nickname =_=.
_FORMULA_WITHOUT_RESULT = re.compile(rb'<c (r="\w+")(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


def _read(data: bytes) -> dict[str, dict[str, Any]] | str:
    is_ods = False
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as packed:
            if sum(part.file_size for part in packed.infolist()) > _MAX_UNPACKED_BYTES:
                return "workbook_too_large"
            if not any(name.lower().startswith(("xl", "content.xml")) for name in packed.namelist()):
                return "not_a_roster"
            data, is_ods = _unpacked(packed), "content.xml" in packed.namelist()
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in visible]
    if sum((sheet.total_height + 1) * (sheet.total_width + 1) for sheet in sheets) > _MAX_CELLS:
        return "workbook_too_large"
    return {
        sheet.name: {"rows": _rows(sheet), "merged": [] if is_ods else sheet.merged_cell_ranges} for sheet in sheets
    }


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    return [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]


def _unpacked(packed: ZipFile) -> bytes:
    with ZipFile(output := BytesIO(), "w") as unpacked:
        for name in packed.namelist():
            part = _FORMULA_WITHOUT_RESULT.sub(rb'<c \1 t="str"><v>=\2</v></c>', packed.read(name))
            unpacked.writestr(name, part)
    return output.getvalue()


def _shown(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = _read(sys.stdin.buffer.read())
    except PasswordError:
        answer = "old_workbook"
    except CalamineError as error:
        answer = "workbook_too_large" if "limit exceeded" in str(error) else "damaged_workbook"
    json.dump(answer, sys.stdout)
