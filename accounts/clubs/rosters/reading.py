"""Turns a file or a text into lines of cells, and passes them to `table` or `chain`."""

import codecs
import csv
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import chardetng_py  # type: ignore[import-untyped]
import regex

from accounts.clubs.rosters import chain, table, wording, words
from accounts.clubs.rosters.roster import (
    MAX_COLUMNS,
    MAX_LINES,
    Columns,
    Doubt,
    Line,
    Roster,
    Row,
    Undecided,
    Unreadable,
    check,
)

MAX_BYTES = 2 * 1024 * 1024
ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GBK / GB18030",
    "big5": "Big5",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "windows-1252": "Windows-1252",
}
_ALIASES = {"gbk": "gb18030", "gb2312": "gb18030", "cp1252": "windows-1252", "iso8859-1": "windows-1252"}
_ALIASES |= {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "cp950": "big5"}
_BYTE_ORDER_MARKS = {name: "\ufeff".encode(name) for name in ("utf-8", "gb18030", "utf-16-le", "utf-16-be")}
_WORKBOOK = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_WORKBOOK_SECONDS = 15
_PICTURE_OR_DOCUMENT = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF-", b"{\\rtf", b"Rar!", b"7z\xbc\xaf")
_MARKUP = regex.compile(r'\s*(?:<[?!]?[a-z]+[ >].*</|<html|MIME-Version:|\{\s*"|\[\s*["{\[])', regex.I | regex.DOTALL)
_LINE_BREAK = regex.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_NO_CONTENT = regex.compile(r'[ \t,;|"]*$|[-=_*—~+|: ]{4,}$|```|"?sep=')  # an empty row, a ruled line, Excel's hint
_GAP = regex.compile(r"(?<![\p{Latin}.]) | (?!\p{Latin})")  # not the space in Anna Lee
_AUTOMATIC = Columns()


def read_file(data: bytes, encoding: str | None = None, picked: Columns = _AUTOMATIC) -> Roster:
    """Detects the kind of file from its content, not from its name. Raises `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise Unreadable("roster_too_large")
    if data.startswith(_WORKBOOK):
        return _read_workbook(data, picked)
    if data.startswith(_PICTURE_OR_DOCUMENT):
        raise Unreadable("not_a_roster")
    marked = next((name for name, mark in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    chosen = encoding and _known_encoding(encoding)
    used = marked or chosen or _detect_encoding(data)
    text = data.decode("cp950" if used == "big5" else used, "replace")  # Windows' Big5 has more characters
    if words.is_garbled(text):
        if chosen:
            raise Unreadable("wrong_encoding", wording.ERRORS["wrong_encoding"] % {"encoding": ENCODINGS[used]})
        raise Undecided("not_a_roster", wording.GARBLED)
    roster = _read_text(text, picked)
    roster.encoding = used
    if chosen and chosen != used:
        roster.add_note("encoding_marked", encoding=ENCODINGS[used])
    if not (marked or chosen or _is_chinese_utf8(used, data)):
        names = [row.name for row in roster.rows if not row.name.isascii()]
        if used != "utf-8" and 2 * sum(map(words.is_unusual, names)) > len(names):
            raise Undecided("not_a_roster", wording.GARBLED)
        if 2 * sum(map(words.may_be_name, names)) < len(names):
            roster.add_note("ambiguous_encoding", encoding=ENCODINGS[used])
    return roster


def read_text(text: str, picked: Columns = _AUTOMATIC) -> Roster:
    """Raises `Unreadable`."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise Unreadable("roster_too_large")
    return _read_text(text, picked)


def _known_encoding(spelling: str) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(spelling).name
        if (name := _ALIASES.get(name, name)) in ENCODINGS:
            return name
    raise Unreadable("unknown_encoding", wording.ERRORS["unknown_encoding"] % {"encodings": ", ".join(ENCODINGS)})


def _detect_encoding(data: bytes) -> str:
    detector = chardetng_py.EncodingDetector()
    detector.feed(data, last=False)  # the file may have been cut in the middle of a character
    found = detector.guess(tld=None, allow_utf8=True).lower()
    # A short list in GBK can pass for anything: 刘洋 for Russian, and 谢平 for UTF-8.
    as_gbk = regex.findall(r"[^\0-\x7f]+", data[:200].decode("gb18030", "replace"))
    has_gbk_names = 2 * sum(map(words.may_be_name, as_gbk)) > len(as_gbk)
    return found if _is_chinese_utf8(found, data) or (found in ENCODINGS and not has_gbk_names) else "gb18030"


def _is_chinese_utf8(encoding: str, data: bytes) -> bool:
    """Chinese takes three bytes a character in UTF-8, and other encodings hardly ever look like that."""
    return encoding == "utf-8" and max(data, default=0) >= 0xE0


def _read_workbook(data: bytes, picked: Columns) -> Roster:
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    answer: dict[str, dict[str, Any]] | str = "workbook_too_large"  # if it runs out of time or memory
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS, check=False)
        if done.returncode in (0, 1):
            answer = json.loads(done.stdout or '"damaged_workbook"')
    if isinstance(answer, str):
        raise Unreadable("old_workbook" if answer == "damaged_workbook" and not data.startswith(b"PK") else answer)
    sheets = {title: lines for title, sheet in answer.items() if (lines := _lines(enumerate(sheet["rows"], 1)))}
    if not sheets:
        raise Unreadable("no_names")
    title = max(sheets, key=lambda title: table.sheet_score(sheets[title]))
    lines = _with_merged_cells(sheets[title], answer[title]["merged"])
    roster = _read_lines(lines, lines, picked)
    if len(sheets) > 1:
        roster.add_note("several_sheets", title=title)
    return roster


def _with_merged_cells(lines: list[Line], ranges: list[list[list[int]]]) -> list[Line]:
    """`ranges` have the row and the column, from 0, of their first and last cells."""
    bottoms = {(top + 1, left + 1): bottom + 1 for (top, left), (bottom, _right) in ranges if bottom > top}
    columns = {column for _top, column in bottoms if column <= MAX_COLUMNS}
    above: dict[int, tuple[str, int]] = {}  # by column: the latest merged cell's text and last line
    merged = []
    for line in lines:
        merged.append(line._replace(merged={at: text for at, (text, last) in above.items() if last >= line.number}))
        above |= {at: (line.cell(at), bottoms[line.number, at]) for at in columns if (line.number, at) in bottoms}
    return merged


def _read_text(text: str, picked: Columns) -> Roster:
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    if _MARKUP.match(text):
        raise Unreadable("not_a_roster", wording.WEB_PAGE)
    texts = ["" if not line or _NO_CONTENT.match(line) else line for line in _LINE_BREAK.split(text)]
    whole = _lines(((number, [line]) for number, line in enumerate(texts, 1)), 4 * MAX_LINES)  # a cell may span lines
    sample = [line[:2000].replace('"', "") for line in islice(filter(None, texts), 60)]
    # NUL is in no line, so it stands for "no separator".
    separator = max("\0\t,;|，； ", key=lambda separator: max(_separator_score(sample, separator), 0.5))
    return _read_lines(whole, _lines(_cells(texts, separator)), picked)


def _separator_score(sample: list[str], separator: str) -> float:
    """The share of lines that it splits, plus 1 if it reveals a header. A space counts only with a header."""
    lines = _lines(_cells(sample, separator))
    header = table.find_header(lines)
    body = [line for line in lines if line.number > header.number]
    share = sum(len(line.cells) > 1 for line in body) / max(len(body), 1)
    return share + 1 if len(header.filled) > 1 else share * (separator != " ")


def _cells(texts: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        yield from enumerate((_GAP.split(words.unpadded(words.tidy(text))) for text in texts), 1)
        return
    reader = csv.reader((f"{text}\n" for text in texts), delimiter=separator, skipinitialspace=True)
    end = 0
    try:
        for cells in reader:
            start, end = end + 1, reader.line_num
            spanned = texts[start - 1 : end]
            if end > start and "".join(spanned).count('"') % 2:  # an unclosed quote would hide everybody after it
                yield from enumerate((text.replace('"', "").split(separator) for text in spanned), start)
            else:
                yield start, cells
    except csv.Error:
        raise Unreadable("not_a_roster") from None


def _lines(rows: Iterable[tuple[int, list[str]]], most: int = MAX_LINES) -> list[Line]:
    tidied = (Line(number, [words.tidy(cell) for cell in cells[:MAX_LINES]]) for number, cells in rows if any(cells))
    lines = list(islice((line for line in tidied if any(line.cells)), most + 1))
    if len(lines) > most:
        raise Unreadable("roster_too_long")
    return lines


def _read_lines(whole: list[Line], split: list[Line], picked: Columns) -> Roster:
    """`whole` and `split` are the same lines, before and after they were split into cells."""
    header = table.find_header(split)
    has_columns = len(header.filled) > 1 or 2 * sum(len(line.filled) > 1 for line in split) > len(split)
    is_numbered = 2 * sum(bool(chain.NUMBERED_NAME.match(line.filled[0])) for line in split) > len(split)
    is_marked = any(chain.MARK.match(line.text) for line in whole[:10])
    if (is_marked and not header.cells) or ((is_marked or is_numbered or not has_columns) and chain.is_chain(whole)):
        return check(chain.read_chain(whole, picked))
    if not header.cells and all(len(line.text) > 32 and line.text.endswith("。") for line in split):  # prose
        raise Unreadable("no_names")
    titles = split[: split.index(header)] if header.cells else chain.titles_of(split)
    body = split[len(titles) :]
    if header.cells or (has_columns and (picked.name or not chain.names_in_rows(body))):
        roster = table.read_table(titles, header, body, picked)
    else:
        roster = chain.read_bare_list(body, picked)
    roster.rows[:0] = [Row(line.number, line.text, doubt=Doubt.NOT_A_PERSON) for line in titles]
    return check(roster)
