"""A WeChat 接龙: a title, perhaps rules and an example, then numbered people who add remarks after their names."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import several, words
from accounts.clubs.rosters.remarks import note_remarks, split_remark
from accounts.clubs.rosters.roster import MAX_LINES, Line, Note, Roster, Row, left_out, too_many_rows

_MARK = regex.compile(r"[#＃] ?(?:接[龙龍]|group ?note|solitaire)", regex.IGNORECASE)
_STOP = r"[.．。、,，;；:：)）\]】]"
_NUMBERED = regex.compile(
    rf"(?:no\.? ?|[第#(（\[【])?(?<number>[0-9]{{1,4}})(?![0-9])[号位]? ?(?<stop>{_STOP}+|[-–—](?= |\p{{Han}}))?"
    rf"|(?<number>[0-9])\ufe0f?(?<stop>\u20e3){_STOP}?"
    rf"|(?<number>[①-⒛❶-➓㉑-㉟㊱-㊿⓫-⓴🔟])(?<stop>){_STOP}?"
    rf"|[(（]?(?<number>[一二三四五六七八九十]{{1,3}})(?<stop>[.．、)）])",
    regex.IGNORECASE | regex.POSIX,
)
_NEXT_ON_THE_LINE = regex.compile(r"(?<=[^\d.．、])[ ,，;；]{0,6}+(?<![\d.．])(\d{1,4})[.．、](?!\d)")
_QUANTITY = regex.compile(r"[年月日点點时人桌元楼组轮局场]")
_INSTRUCTION = regex.compile(r"\p{Han}{0,2}(?:时间|地点|地址|费用|规则|赛制|奖品|人数|截止|要求|须知)[:： ]")
_SENTENCE = regex.compile(r"\p{Han}{7}|[。！!]$|^请")
_BULLET = regex.compile(r"[-*•·●▪◆] ")


class Item(NamedTuple):
    """`is_sure` is false where the number might be part of the text, as in 12.25 or 8点."""

    line: int
    number: int
    text: str
    is_sure: bool


def is_marked(lines: list[Line]) -> bool:
    return any(_MARK.match(line.text) for line in lines[:10])


def find_items(lines: list[Line]) -> list[Item]:
    items: list[Item] = []
    for line in lines:
        for part in _parts(line.text):
            item = _item(line.number, part)
            expected = items[-1].number + 1 if items else 1
            if item and (item.is_sure or item.number in (1, expected) or (items and words.is_chinese_name(item.text))):
                items.append(item)
            if len(items) > MAX_LINES:
                raise too_many_rows()
    return items


def read_chain(lines: list[Line], items: list[Item]) -> Roster:
    runs, notes = _lists_of_people(items)
    people = [item for run in runs for item in run if item.text and not _is_instruction(item.text)]
    entries, shared = several.taken_apart([Row(item.line, item.text) for item in people])
    rows = [entry if entry.note else Row(entry.line, *split_remark(entry.name)) for entry in entries]
    read = {row.line for row in rows} | {item.line for item in items if not item.text}
    start = min(read, default=0)
    passed = [line for line in lines if line.number not in read and not _MARK.match(line.text)]
    numbered = {item.line for item in items}
    doubtful = [line for line in passed if line.number > start or line.number in numbered or _is_person(line.text)]
    return Roster(rows, notes + shared + left_out((line.number, line.text) for line in doubtful) + note_remarks(rows))


def unnumbered(name: str) -> str:
    """For a list that was pasted into a sheet with its numbers or bullets."""
    if _BULLET.match(name):
        return words.tidy(name[2:])
    item = _item(0, name)
    return item.text if item and item.is_sure and words.likeness(item.text) >= 0.5 else name


def _parts(text: str) -> Iterator[str]:
    """Copying can lose the line breaks: 1.张伟 2.王芳 3.李喆."""
    first = _item(0, text)
    start, expected = 0, first.number + 1 if first else 1
    for found in _NEXT_ON_THE_LINE.finditer(text) if first or _MARK.match(text) else ():
        if int(found[1]) == expected:
            yield text[start : found.start()]
            start, expected = found.start(1), expected + 1
    yield text[start:]


def _item(line: int, text: str) -> Item | None:
    found = _NUMBERED.match(text)
    if found is None:
        return None
    rest = text[found.end() :]
    is_bare = found["stop"] is None
    if is_bare and not found[0].endswith(" ") and _QUANTITY.match(rest):
        return None
    is_sure = not is_bare and not (rest[:1].isdigit() and found["stop"] in ".:：")
    return Item(line, _value(found["number"]), words.tidy(rest.lstrip(" ,，")), is_sure)


def _value(numeral: str) -> int:
    if numeral.isascii():
        return int(numeral)
    tens, ten, units = numeral.partition("十")
    if ten:
        return 10 * int(unicodedata.numeric(tens[:1] or "1")) + int(unicodedata.numeric(units[:1] or "0"))
    return int(unicodedata.numeric(numeral[0], 10))


def _lists_of_people(items: list[Item]) -> tuple[list[list[Item]], list[Note]]:
    """The numbers start again for rules, for reserves, and when the chain was copied twice as it grew."""
    runs: list[list[Item]] = []
    for item in items:
        if not runs or _starts_again(runs[-1][-1], item):
            runs.append([])
        runs[-1].append(item)
    if len(runs) < 2:
        return runs, []
    has_sure = any(item.is_sure for item in items)
    runs = [run for run in runs if not _is_rules(run) and (not has_sure or any(item.is_sure for item in run))]
    kept = [run for run, later in zip(runs, [*runs[1:], []], strict=False) if not _is_copied(run, later)]
    message = _("The numbering starts again part-way. All the parts were read.")
    return kept, [Note("several_lists", message)] if len(kept) > 1 else []


def _starts_again(last: Item, item: Item) -> bool:
    """Two neighbours who both typed 1 are one list."""
    return item.number == 1 and not (last.number == 1 and last.is_sure and item.line == last.line + 1)


def _is_rules(run: list[Item]) -> bool:
    names = (split_remark(item.text)[0] for item in run if not _is_instruction(item.text))
    if any(words.is_chinese_name(name) for name in names):
        return False
    return 2 * sum(_is_instruction(item.text) or bool(_SENTENCE.search(item.text)) for item in run) >= len(run)


def _is_copied(run: list[Item], later: list[Item]) -> bool:
    texts = [item.text for item in run if item.text]
    return len(texts) > 1 and texts == [item.text for item in later[: len(texts)]]


def _is_instruction(text: str) -> bool:
    return words.is_example(text) or bool(_INSTRUCTION.match(text)) or not text.strip(".…。_ ")


def _is_person(text: str) -> bool:
    return words.is_chinese_name(text) and not words.is_title(text)
