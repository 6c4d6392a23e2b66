"""Finds the people in rows of cells, whether or not a header says where they are."""

from collections import Counter
from itertools import dropwhile

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import chain, places, several, words
from accounts.clubs.rosters.headers import Header, find_header
from accounts.clubs.rosters.remarks import note_remarks
from accounts.clubs.rosters.roster import Line, Note, Roster, Row, left_out, no_names, note_on

_SAMPLE_LINES = 200
_MAX_COLUMNS = 100
_CLOSE = 0.85
_PLACE = 0.1  # below the likeness of any nickname
_WITH_A_PHONE = regex.compile(r"(?<name>.{0,31}\p{L})[ ,，;；:：-]*(?<phone>1[3-9]\d{9})")


def read_table(lines: list[Line], separator: str = "") -> Roster:
    header = find_header(lines)
    body = _below(header, lines) if header else _without_titles(lines)
    if header and header.people:
        people, notes = header.people, _rivals(header)
    elif not header and _is_run_of_names(body, separator):
        return _every_cell(lines, body)
    else:
        people, notes = _guess_column(body, header)
    rows, nameless = [], []
    for columns in people:
        for line in body:
            if row := _row(line, columns, header, is_alone=len(people) == 1):
                rows.append(row)
            elif len(people) == 1 and _says_more_than_a_number(line):
                nameless.append((line.number, line.text))
    rows, shared = several.taken_apart(rows)
    notes += shared
    if header is None:
        rows, remarks = _without_remarks(rows)
        notes += remarks
    notes += note_on("no_name", _("Left out, as the name is missing: %(lines)s."), nameless)
    return Roster(rows, notes + _passed_over(lines, body, header))


def _below(header: Header, lines: list[Line]) -> list[Line]:
    """A long sheet repeats its title and header on every page."""
    heads = {line.text for line in lines if line.number <= header.line.number}
    body = [line for line in lines if line.number > header.line.number and line.text not in heads]
    return [line for line in body if not _is_aside(line, header)]


def _is_aside(line: Line, header: Header | None) -> bool:
    names = [line.cell(columns[0]) for columns in header.people] if header else line.filled
    if header and header.opens_with_remarks and any(words.likeness(name) >= 0.5 for name in names):
        return False  # a remark may begin as a footer does
    if any(words.is_chinese_name(name) for name in names):
        return words.is_example(line.cell(0)) or words.is_aside(line.cell(0))
    if header and header.serials and not line.cell(header.serials[0]).isdigit() and len(line.filled) == 1:
        return words.is_aside(line.text) or words.is_title(line.text)
    return words.is_aside(line.filled[0])


def _without_titles(lines: list[Line]) -> list[Line]:
    usual_width = Counter(len(line.filled) for line in lines).most_common(1)[0][0] if lines else 0
    numbers = {line.number for line in lines}

    def is_title(line: Line) -> bool:
        if any(words.is_chinese_name(cell) and not words.is_title(cell) for cell in line.filled):
            return False
        if len(line.filled) < usual_width:
            return words.is_title(line.text) or words.likeness(line.text) < 0.7
        stands_apart = line.number + 1 not in numbers and line.number + 3 in numbers and line.number + 2 in numbers
        return usual_width == 1 and (words.is_title(line.text) or (stands_apart and words.likeness(line.text) < 0.7))

    return [line for line in dropwhile(is_title, lines) if not _is_aside(line, None)]


def _is_run_of_names(body: list[Line], separator: str) -> bool:
    """张伟、王芳、李喆 is three people, not one with two remarks."""
    cells = [cell for line in body for cell in line.filled]
    if len(cells) == len(body):
        return False
    share = sum(words.is_chinese_name(cell) and not places.is_place(cell) for cell in cells) / len(cells)
    if len(body) == 1:
        return share > 0.5 or (len(cells) > 2 and all(words.likeness(cell) >= 0.5 for cell in cells))
    return share > 0.5 if separator == "、" else share > 0.8 and len(cells) > 2 * len(body)


def _every_cell(lines: list[Line], body: list[Line]) -> Roster:
    rows, _shared = several.taken_apart([Row(line.number, cell) for line in body for cell in line.filled])
    note = Note("several_on_a_line", _("Several names share a line, so each was taken as a person."))
    return Roster(rows, [note, *_passed_over(lines, body, None)])


def _guess_column(body: list[Line], header: Header | None) -> tuple[list[tuple[int, ...]], list[Note]]:
    sample = body[:_SAMPLE_LINES]
    width = min(_MAX_COLUMNS, max((len(line.cells) for line in sample), default=0))
    used = [column for column in range(width) if any(line.cell(column) for line in sample)]
    merits = {
        column: _merit({line.cell(column) for line in sample} - {""})
        for column in set(used) - set(header.not_names if header else ())
    }
    if not any(merits.values()):
        raise no_names()
    # Of columns that come close, the first: what is said of a person is written after them.
    best = min(column for column, merit in merits.items() if merit >= _CLOSE * max(merits.values()))
    message = _(
        "No column is headed 姓名 or Name, so column %(number)d was taken: it looks most like names. "
        "If that is wrong, add a header row."
    )
    return [(best,)], [Note("guessed_column", message % {"number": best + 1})] if len(used) > 1 else []


def _merit(values: set[str]) -> float:
    """Summed over different values, since a group or a city repeats and names seldom do."""
    if 2 * sum(map(places.is_place, values)) > len(values):
        return _PLACE * len(values)
    # Nearly all of a column of real names begin with a surname. Where only some do, as 黄金 and 高级, it is by chance.
    chinese = [value for value in values if regex.match(r"\p{Han}", value)]
    by_chance = 2 * sum(map(words.is_chinese_name, chinese)) <= len(chinese)
    return sum(min(words.likeness(value), 0.5 if by_chance and value in chinese else 1) for value in values)


def _rivals(header: Header) -> list[Note]:
    heads = header.line.cells
    if len(header.people) > 1:
        return [Note("several_columns", _("Several columns hold names. All of them were read, one after another."))]
    if not header.rivals:
        return []
    message = _("Both “%(taken)s” and “%(other)s” could hold the names. “%(taken)s” was taken.")
    return [Note("rival_columns", message % {"taken": heads[header.people[0][0]], "other": heads[header.rivals[0]]})]


def _row(line: Line, columns: tuple[int, ...], header: Header | None, is_alone: bool) -> Row | None:
    name = _joined([line.cell(column) for column in columns])
    if not name:
        return None
    if not is_alone:
        return Row(line.number, name)
    serials = header.serials if header else [0] if regex.fullmatch(r"\d{1,4}", line.cell(0)) else []
    rest = [cell for column, cell in enumerate(line.cells) if cell and column not in (*columns, *serials)]
    numbers = [line.cell(column).lstrip("0") for column in header.identifiers] if header else []
    identifiers = {"number": numbers[0][-6:]} if numbers and numbers[0] else {}
    return Row(line.number, chain.unnumbered(name), " ".join(rest), identifiers)


def _joined(parts: list[str]) -> str:
    """A family name comes first in Chinese and last otherwise."""
    whole = "".join(parts)
    return whole if len(parts) == 1 or regex.match(r"\p{Han}", whole) else " ".join(reversed(parts)).strip()


def _without_remarks(rows: list[Row]) -> tuple[list[Row], list[Note]]:
    """In a bare list, a few people add something after their name."""
    parted = {}
    for row in rows:
        name, *remark = regex.split(r"[ ,，、;；:：]+", row.name, maxsplit=1)
        if remark and words.is_chinese_name(name):
            parted[row.line] = Row(row.line, name, f"{remark[0]} {row.note}".strip())
        elif phoned := _WITH_A_PHONE.fullmatch(row.name):
            parted[row.line] = Row(row.line, phoned["name"], f"{phoned['phone']} {row.note}".strip())
    return [parted.get(row.line, row) for row in rows], note_remarks(parted.values())


def _says_more_than_a_number(line: Line) -> bool:
    """A form printed with spare numbered rows is missing nobody."""
    return len(line.filled) > 1 or not line.filled[0].isdigit()


def _passed_over(lines: list[Line], body: list[Line], header: Header | None) -> list[Note]:
    """What stands above a header is surely a title, unless it looks like a person."""
    read = {line.number for line in body}
    passed = [line for line in lines if line.number not in read]
    if header:
        below = [line for line in passed if line.number > header.line.number and line.text != header.line.text]
        above = [line for line in passed if line.number < header.line.number]
        passed = below + [line for line in above if any(map(words.is_chinese_name, line.filled))]
    return left_out((line.number, line.text) for line in passed)
