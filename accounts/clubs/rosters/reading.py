"""Tells what kind of roster something is, and hands it to the reader for that kind."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.clubs.rosters import chain, delimited, strangers, words
from accounts.clubs.rosters.checking import check
from accounts.clubs.rosters.decoding import decode
from accounts.clubs.rosters.headers import find_header
from accounts.clubs.rosters.roster import MAX_BYTES, MAX_LINES, Line, Note, Roster, no_names, too_large, too_many_rows
from accounts.clubs.rosters.table import read_table
from accounts.clubs.rosters.workbook import Sheet, read_sheets

_LINE_BREAK = re.compile("\r{0,2}\n|[\r\x85\u2028\u2029]")
_CONTENT = re.compile(r'[^\s,;|"]')


def read_file(data: bytes, encoding: str | None = None) -> Roster:
    """Goes by the content, never by the file's name. Raises `Unreadable`."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return check(_read_workbook(read_sheets(data)))
    strangers.refuse_binary(data)
    decoded = decode(data, encoding)
    roster = check(_read_text(decoded.text))
    return Roster(roster.rows, decoded.notes + roster.notes, decoded.encoding, decoded.alternatives)


def read_text(text: str) -> Roster:
    """Raises `Unreadable`."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise too_large()
    return check(_read_text(text))


def _read_text(text: str) -> Roster:
    text = text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    strangers.refuse_markup(text)
    texts = _LINE_BREAK.split(text.rstrip())
    filled = [(number, text) for number, text in enumerate(texts, 1) if text and _CONTENT.search(text)]
    # A quoted cell may run over several lines, so this is only the coarse bound.
    if len(filled) > 4 * MAX_LINES:
        raise too_many_rows()
    cells, separator = delimited.split(texts)
    whole = [Line(number, [tidied]) for number, text in filled if (tidied := words.tidy(text))]
    return _read_either(whole, cells, separator)


def _read_workbook(sheets: list[Sheet]) -> Roster:
    if not sheets:
        raise no_names()
    sheet = max(sheets, key=_promise)
    roster = _read_either([Line(line.number, [line.text]) for line in sheet.lines], sheet.lines, "\t")
    if len(sheets) == 1:
        return roster
    message = _("The workbook has several sheets. Only “%(title)s” was read.") % {"title": sheet.title}
    return replace(roster, notes=[Note("several_sheets", message), *roster.notes])


def _promise(sheet: Sheet) -> tuple[bool, bool]:
    """A sheet of instructions often comes before the one with the people."""
    header = find_header(sheet.lines)
    is_headed = header is not None and bool(header.people) and header.line != sheet.lines[-1]
    return is_headed, is_headed or any(words.is_chinese_name(cell) for line in sheet.lines[:20] for cell in line.cells)


def _read_either(whole: list[Line], cells: list[Line], separator: str) -> Roster:
    """`whole` and `cells` are the same lines, unsplit and split."""
    is_marked = chain.is_marked(whole)
    if is_marked or not _is_table(cells, separator):
        items = chain.find_items(whole)
        if items and (is_marked or _is_numbered_list(whole, items)):
            return chain.read_chain(whole, items)
        if is_marked and not any(words.is_chinese_name(cell) for line in cells for cell in line.cells):
            raise no_names()
        if 2 * sum(words.is_prose(line.text) for line in whole) > len(whole):
            raise no_names()
    return read_table(cells, separator)


def _is_numbered_list(whole: list[Line], items: list[chain.Item]) -> bool:
    sure = sum(item.is_sure or words.is_chinese_name(item.text) for item in items)
    # In 1号选手, 2号选手 and so on, the number is the name.
    is_most = 2 * len(items) > len(whole) and len({item.text for item in items}) > 1
    has_preamble = any(words.is_title(line.text) for line in whole if line.number < items[0].line)
    return is_most or 3 * sure >= len(whole) or (has_preamble and sure > 1 and items[0].number == 1)


def _is_table(lines: list[Line], separator: str) -> bool:
    """A table's first column may hold numbers too, but they have a cell to themselves or a header."""
    header = find_header(lines)
    body = [line for line in lines if header is None or line.number > header.line.number][:50]
    numbered = sum(chain.unnumbered(line.cell(0)) != line.cell(0) for line in body)
    if separator in (delimited.SPACE, "、"):
        return header is not None and bool(header.people and header.serials)
    if header and header.people:
        return len(header.line.filled) > 1 or 2 * numbered < len(body)
    is_split = 2 * sum(len(line.filled) > 1 for line in body) > len(body)
    return is_split and separator in "\t,;|" and 2 * numbered < len(body)
