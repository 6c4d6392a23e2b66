"""Turns a file or a text into lines of cells, and hands them to the reader of tables or of typed lists."""

import csv
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import charset_normalizer
import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import chain, table, words
from accounts.clubs.rosters.roster import (
    MAX_BYTES,
    MAX_LINES,
    Columns,
    Line,
    Note,
    Roster,
    Undecided,
    Unreadable,
    check,
    left_out,
    no_names,
    too_many_rows,
)

ENCODINGS = {
    "utf-8": "UTF-8",
    "gb18030": "GBK / GB18030",
    "big5": "Big5",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "windows-1252": "Windows-1252",
}
_SPELLINGS = {name.replace("-", ""): name for name in ENCODINGS} | {
    **dict.fromkeys(["gbk", "gb2312", "cp936"], "gb18030"),
    **dict.fromkeys(["cp1252", "latin1", "iso88591"], "windows-1252"),
    "utf8sig": "utf-8",
    "utf16": "utf-16-le",
    "cp950": "big5",
}
_GUESS = Columns()
_WORKBOOK = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_WORKBOOK_SECONDS = 15
_PICTURE_OR_DOCUMENT = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF-", b"{\\rtf", b"Rar!", b"7z\xbc\xaf")
_BINARY = regex.compile(r"[\x01-\x08\x0e-\x19]")
_MARKUP = regex.compile(r'\s*(?:<[?!]?[a-z]+[ >].*</|<html|MIME-Version:|\{\s*"|\[\s*["{\[])', regex.I | regex.DOTALL)
_LINE_BREAK = regex.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_NUMBER_AND_NAME = regex.compile(r"\d+[.、] ?\p{L}")
_GAP = regex.compile(r"(?<![\p{Latin}.]) | (?!\p{Latin})")  # not the space in Anna Lee


def read_file(data: bytes, encoding: str | None = None, picked: Columns = _GUESS) -> Roster:
    """Goes by the content, never by the file's name. Raises `Unreadable`."""
    _limit_size(data)
    if data.startswith(_WORKBOOK):
        return check(_read_workbook(data, picked))
    if data.startswith(_PICTURE_OR_DOCUMENT):
        raise _other_document()
    text, used, is_marked = _decode(data, encoding)
    roster = replace(check(_read_text(text, picked)), encoding=used)
    if is_marked and encoding and _known(encoding) != used:
        message = _("The file itself says that it is %(encoding)s, so it was read as that.")
        roster.notes.insert(0, Note("encoding_marked", message % {"encoding": used.upper()}))
    real_names = sum(words.is_chinese_name(row.name) for row in roster.rows)
    if not (is_marked or encoding) and 2 * real_names < sum(not row.name.isascii() for row in roster.rows):
        roster.alternatives.extend(name for name in ENCODINGS if _decoded_as(data, name) not in (None, text))
        message = _("The file was read as %(encoding)s. If the names look garbled, choose another encoding.")
        roster.notes.insert(0, Note("ambiguous_encoding", message % {"encoding": ENCODINGS[used]}))
    return roster


def read_text(text: str, picked: Columns = _GUESS) -> Roster:
    """Raises `Unreadable`."""
    _limit_size(text.encode(errors="replace"))
    return check(_read_text(text, picked))


def _limit_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable("roster_too_large", _("A roster may be at most 2 MB. Keep only the names, and try again."))


def _other_document() -> Unreadable:
    message = _("This kind of file cannot be read. Open it and save it as .xlsx or .csv, or paste the names.")
    return Unreadable("not_a_roster", message)


def _decode(data: bytes, wanted: str | None) -> tuple[str, str, bool]:
    """The text, its encoding, and whether a byte-order mark settled that."""
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1).best()
    if wanted and not (found and found.bom):
        if (text := _decoded_as(data, name := _known(wanted))) is None:
            message = _("This file is not in %(encoding)s. Choose another encoding, or let it be detected.")
            raise Unreadable("wrong_encoding", message % {"encoding": ENCODINGS[name]})
        return text, name, False
    if found is None or len(_BINARY.findall(str(found))) > 2:
        message = _("This file is not text in the UTF-8 or GBK encoding. Choose its encoding, or paste the names.")
        raise Undecided("not_a_roster", message)
    return str(found), "utf-16-be" if data.startswith(b"\xfe\xff") else _known(found.encoding), found.bom


def _known(spelling: str) -> str:
    name = _SPELLINGS.get(regex.sub("[-_ ]", "", spelling.lower()))
    if name is None:
        message = _("That encoding is not known. Choose one of: %(encodings)s.") % {"encodings": ", ".join(ENCODINGS)}
        raise Unreadable("unknown_encoding", message)
    return name


def _decoded_as(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode("cp950" if encoding == "big5" else encoding)  # Windows' Big5 has more characters
    return None


def _read_workbook(data: bytes, picked: Columns) -> Roster:
    """A sheet of instructions often comes before the one with the people."""
    sheets = {title: lines for title, rows in _sheets(data).items() if (lines := _lines(enumerate(rows, 1)))}
    if not sheets:
        raise no_names()
    title = max(sheets, key=lambda title: _promise(sheets[title]))
    roster = _read_lines(sheets[title], sheets[title], picked)
    if len(sheets) > 1:
        message = _("The workbook has several sheets. Only “%(title)s” was read.") % {"title": title}
        roster.notes.insert(0, Note("several_sheets", message))
    return roster


def _promise(lines: list[Line]) -> tuple[bool, bool]:
    header = table.find_header(lines)
    has_names = any(words.is_chinese_name(cell) for line in lines[:20] for cell in line.cells)
    return header != lines[-1] and bool(table.name_columns(header)), has_names


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    answer: dict[str, list[list[str]]] | str = "workbook_too_large"  # if it runs out of time or memory
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, input=data, capture_output=True, timeout=_WORKBOOK_SECONDS, check=False)
        if done.returncode in (0, 1):
            answer = json.loads(done.stdout or '"damaged_workbook"')
    if isinstance(answer, dict):
        return answer
    if answer == "not_a_roster":
        raise _other_document()
    if answer == "workbook_too_large":
        message = _(
            "This workbook unpacks to far more than a roster needs. Copy the names into a new one, or paste them."
        )
        raise Unreadable("workbook_too_large", message)
    if data.startswith(b"PK"):
        message = _("This workbook is damaged. Open it in Excel or WPS and save it again, or paste the names.")
        raise Unreadable("damaged_workbook", message)
    message = _("This is a Word file, or a workbook with a password. Save it as .xlsx without one, or paste the names.")
    raise Unreadable("old_workbook", message)


def _read_text(text: str, picked: Columns) -> Roster:
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    if _MARKUP.match(text):
        message = _(
            "This is a web page (HTML) or other markup, whatever its name says. "
            "Open it in Excel or WPS and save it as .xlsx, or paste the names."
        )
        raise Unreadable("not_a_roster", message)
    texts = _LINE_BREAK.split(regex.sub(r'(?i)^"?sep=."?[,;\t]*(?=[\r\n])', "", text))
    filled = [(number, text) for number, text in enumerate(texts, 1) if text.strip(' \t,;|"')]
    whole = _lines(((number, [text]) for number, text in filled), 4 * MAX_LINES)  # a quoted cell may take several
    separator = _separator([text for _number, text in filled[:60]])
    return _read_lines(whole, _lines(_cells(texts, separator)), picked)


def _separator(sample: list[str]) -> str:
    """One that reveals a header, or else one that most lines have. NUL, which is in no line, if there is none."""

    def merit(separator: str) -> float:
        lines = _lines(_cells([text[:2000].replace('"', "") for text in sample], separator))
        header = table.find_header(lines)
        body = [line for line in lines if not header or line.number > header.number]
        share = sum(len(line.cells) > 1 for line in body) / max(len(body), 1)
        is_headed = header is not None and len(header.filled) > 1
        return share + is_headed if separator != " " else share * is_headed

    return max("\0\t,;|，； ", key=lambda separator: max(merit(separator), 0.5))


def _cells(texts: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        yield from enumerate((_GAP.split(words.unpadded(words.tidy(text))) for text in texts), 1)
        return
    reader = csv.reader((f"{text}\n" for text in texts), delimiter=separator, skipinitialspace=True)
    end = 0
    try:
        for cells in reader:
            start, end = end + 1, reader.line_num
            # A quote that never closes would swallow everybody after it.
            if end > start and sum(text.count('"') for text in texts[start - 1 : end]) % 2:
                for number in range(start, end + 1):
                    yield number, [cell.strip(' "') for cell in texts[number - 1].split(separator)]
            else:
                yield start, cells
    except csv.Error:
        message = _("Line %(number)d has a cell that never ends. Check its quotation marks.") % {"number": end + 1}
        raise Unreadable("not_a_roster", message) from None


def _lines(rows: Iterable[tuple[int, list[str]]], most: int = MAX_LINES) -> list[Line]:
    tidied = (Line(number, [words.tidy(cell) for cell in cells[:MAX_LINES]]) for number, cells in rows if any(cells))
    lines = list(islice((line for line in tidied if any(line.cells)), most + 1))
    if len(lines) > most:
        raise too_many_rows()
    return lines


def _read_lines(whole: list[Line], split: list[Line], picked: Columns) -> Roster:
    """`whole` and `split` are the same lines, before and after they were split into cells."""
    header = table.find_header(split)
    is_split = 2 * sum(len(line.filled) > 1 for line in split) > len(split) or bool(header and len(header.filled) > 1)
    is_numbered = 2 * sum(bool(_NUMBER_AND_NAME.match(line.filled[0])) for line in split) > len(split)
    is_marked = any(chain.MARK.match(line.text) for line in whole[:10])
    if (is_marked and not header) or ((is_marked or is_numbered or not is_split) and chain.is_chain(whole)):
        return chain.read_chain(whole, picked)
    if header:
        return table.read_table(split, header, picked)
    body = table.without_titles(split)
    if 2 * sum(len(line.text) > 32 and line.text.endswith("。") for line in body) > len(body):
        raise no_names()
    if not picked.name and (run := chain.run_of_names(body)):
        roster = chain.read_entries(run, _GUESS)
        roster.notes.append(Note("several_on_a_line", _("Several names share a line, so each was taken as a person.")))
    elif is_split:
        return table.read_table(split, None, picked)
    else:
        roster = chain.read_bare_list(body, picked)
    kept = {line.number for line in body}
    return replace(roster, notes=roster.notes + left_out(line for line in split if line.number not in kept))
