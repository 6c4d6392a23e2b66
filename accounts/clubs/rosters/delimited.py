"""Splits text into cells, by whichever separator it uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import words
from accounts.clubs.rosters.headers import find_header
from accounts.clubs.rosters.roster import MAX_LINES, MAX_ROWS, Line, Unreadable, too_many_rows

SPACE = " "
_SEPARATORS = ("\t", ",", ";", "|", "，", "；", "、", SPACE)
_NONE = "\0"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE)
# A single space between two Latin words is inside a name, and so are any between two lone characters.
_GAP = regex.compile(r"\s{2,}|(?<![\p{Latin}.])\s|\s(?!\p{Latin})")
_PADDING = regex.compile(r"(?<=(?:^|\s)\p{Han})\s+(?=\p{Han}(?:\s|$))")
_LOOSE_JOINT = regex.compile(r"(?<=\p{Han}) ([/／&＆+＋]) (?=\p{Han})")
_SAMPLE_LINES = 60
_SAMPLE_WIDTH = 2000
_MAX_CELLS = 100 * MAX_ROWS


def split(texts: list[str]) -> tuple[list[Line], str]:
    """The lines that hold anything, and the separator that was used."""
    if declared := _DECLARED.match(texts[0]):
        texts, separator = ["", *texts[1:]], declared[1] if declared[1] != '"' else ","
    else:
        sample = islice(filter(str.strip, texts), _SAMPLE_LINES)
        separator = _separator([text[:_SAMPLE_WIDTH] for text in sample])
    lines = list(islice(_lines(texts, separator), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise too_many_rows()
    return lines, separator


def _separator(sample: list[str]) -> str:
    """One that reveals a header wins; then the one that splits the most lines alike."""
    merits = {separator: _merit(sample, separator) for separator in _SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best if merits[best] else _NONE


def _merit(sample: list[str], separator: str) -> float:
    try:
        lines = list(_lines(sample, separator))
    except Unreadable:
        return 0
    header = find_header(lines)
    body = [line for line in lines if header is None or line.number > header.line.number]
    widths = Counter(len(line.cells) for line in body if len(line.cells) > 1)
    share = widths.total() / len(body) if body else 0
    if header and header.people:
        if len(header.line.cells) == 1:
            return 0.01 if share > 0.5 and separator in "\t," else 0
        return 3 + share if separator != SPACE else 2 * share
    if separator == SPACE:
        # In 选手 1, 选手 2 and so on, the number is part of the name.
        wordings = {tuple(cell for cell in line.cells if not cell.isdigit()) for line in body}
        return 0.1 if share > 0.5 and 2 * len(wordings) > len(body) else 0
    return share + max(widths.values()) / len(body) if share >= 0.3 else 0


def _lines(texts: list[str], separator: str) -> Iterator[Line]:
    cells_left = _MAX_CELLS
    for number, raw in _spaced(texts) if separator == SPACE else _quoted(texts, separator):
        if not any(raw):
            continue
        cells_left -= len(raw)
        if cells_left < 0:
            raise too_many_rows()
        if any(cells := [words.tidy(cell) for cell in raw]):
            yield Line(number, cells)


def _spaced(texts: list[str]) -> Iterator[tuple[int, list[str]]]:
    for number, text in enumerate(texts, 1):
        if text and words.is_mentions(words.tidy(text)):
            yield number, [text]
        elif text:
            closed_up = _LOOSE_JOINT.sub(r"\1", _PADDING.sub("", text.strip()))
            yield number, [cell.strip('"') for cell in _GAP.split(closed_up)]


def _quoted(texts: list[str], separator: str) -> Iterable[tuple[int, list[str]]]:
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
