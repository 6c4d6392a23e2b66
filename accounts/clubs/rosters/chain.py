"""Reads a list that people typed: a WeChat 接龙 with its title and rules, or bare names."""

from dataclasses import replace
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

import regex

from accounts.clubs.rosters import teams, words
from accounts.clubs.rosters.roster import (
    MAX_LINES,
    NO_HEADER,
    Columns,
    Doubt,
    Line,
    Roster,
    Row,
    Unreadable,
    columns_of,
)

MARK = regex.compile(r"[#＃] ?(?:接[龙龍]|group ?note|solitaire)", regex.IGNORECASE)
NUMBERED_NAME = regex.compile(r"\d+[.、] ?\p{L}")
_NUMBER = regex.compile(
    r"""(?: [第\#(（\[【]?0*(?<number>\d{1,4})
            (?!\d|[.:：]\d+(?:[.\ ]|$)|[年月日点點时人桌元楼栋组轮局场])  # not a date, a time or an amount
            (?:号?\ ?[.．。、,，;；:：)）\]】\ufe0f\u20e3]+|号?\ [-–—]?|[-–—]?(?=[^\W\d号]|@)|$)
        | (?<number>[①-⒛❶-➓㉑-㉟㊱-㊿🔟])[.、]?
        | [(（]?(?<number>[一二三四五六七八九十]{1,3})[.．、)）] )\ *""",
    regex.VERBOSE,
)
_NEXT_NUMBER = regex.compile(r"(?<=[^\d.．、:：]|\d )(?=\d{1,4}[.．、](?!\d))")
_SEPARATOR = regex.compile(
    r"""[，,、:：;；|(（【\[)）】\]] | \ [-–—]\  | (?<=\p{Han})\ ?[-–—/／]+ | -(?=\d{7})
    | (?<=\p{Han}|\d)\  | (?<=\p{L}.{0,3})\ (?!\p{Latin})  # a space, but Anna Lee and 🌸 小美 are one word
    | (?<=\p{Lu}\p{Ll}+)\ (?=\p{Ll}{4}.*\ )                # Anna Lee coming late""",
    regex.VERBOSE,
)
# What people write beside a name, often with no space.
_PHONE = r"(?:手机|电话)?\+?\d{7,}"
_UNIT = r"^(?:.{2,8}|\w(?=.$))[部班组](?=\p{Han}{2,3}$|$)|^\D{1,8}(?:[队室处院系厂区期级]|公司)$"
_BUILDING = r"(?:[A-Z]?\d+|[A-Z一二三四五六七八九十])(?:[栋幢座区楼室]|号楼|单元)"
_ADDRESS = rf"(?<!^\p{{Han}})(?:{_BUILDING}|\d+[-#]\d)(?:[\d室栋#-]|单元)*"
_COUNT = r"(?<!^.)带?(?:\d+|[一两二三四五])[个人位名份]$|(?<=\p{Han}{2})(?:[xX×*]\d+|报名|参加)$|[+＋](?:\d+$|家属)"
_DETAIL = regex.compile(f"({_PHONE}|{_UNIT}|{_ADDRESS}|{_COUNT})")
# WeChat's @张伟, but not the formula @SUM(A1), the face @_@ or an e-mail address.
_MENTION = regex.compile(r"[@＠] ?(?![A-Z]\d+$|[A-Z.]+\(|[a-z\d-]+\.[a-z]{2})(?=[\p{L}\p{N}\p{So}])")
_AND = regex.compile(r" ?[/／、&＆+＋] ?| and |(?<=\p{Han}{2})[和与](?=\p{Han}{2})")
_WESTERN_NAME = regex.compile(r"\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+)+")
_RULE = regex.compile(
    r"每[人位桌局]|\d[元点]|点开始|自带|禁止|迟到|费用|报名费|(?:准时|不得|请..).{3}|^(?:时间|地点|姓名)$"
)
_RULES_HEADING = regex.compile(r"\W*\w{0,4}(?:规则|须知|注意|事项|说明|要求)(?:\W|$)")
_PEOPLE_HEADING = regex.compile(r"[替候]补|[组队]\W*$")
_MAX_ENTRY_LENGTH = 300


class _Run(NamedTuple):
    """Entries that are numbered from 1, and the line above them."""

    heading: str
    entries: list[Row]


def is_chain(lines: list[Line]) -> bool:
    """Whether the people are numbered. A list of bare names may have numbered rules."""
    entries = [entry for run in _runs(lines) for entry in run.entries]
    numbered = {entry.line for entry in entries}
    others = [Row(line.number, line.text) for line in lines if line.number not in numbered]
    return len(entries) > len(others) or _count_names(entries) > _count_names(others)


def read_chain(lines: list[Line], picked: Columns) -> Roster:
    runs = _runs(lines)
    entries = _mark_rules(runs)
    numbered = {entry.line for entry in entries}
    entries += [
        Row(line.number, line.text, doubt=Doubt.NOT_A_PERSON)
        for line in lines
        if line.number not in numbered and unnumbered(line.text).strip(".…。") and not MARK.fullmatch(line.text)
    ]
    roster = _read_entries(sorted(entries, key=lambda entry: entry.line), picked, has_remarks=True)
    if len(runs) > 1:
        roster.add_note("several_lists")
    return roster


def read_bare_list(lines: list[Line], picked: Columns) -> Roster:
    if not picked.name and (people := names_in_rows(lines)):
        return replace(_read_entries(people, picked), columns=columns_of(lines, NO_HEADER))
    entries = [Row(line.number, unnumbered(line.text) or line.text) for line in lines]
    with_remarks = sum(len([word for word in _split_words(entry.name) if not word.isdigit()]) > 1 for entry in entries)
    return _read_entries(entries, picked, has_remarks=2 * with_remarks > len(lines) > 1)


def titles_of(lines: list[Line]) -> list[Line]:
    """The titles at the top of a list that has no header."""
    numbers = {line.number for line in lines}
    is_above_columns = len(lines) > 2 and all(len(_split_words(line.text)) > 1 for line in lines[1:4])

    def is_title(line: Line) -> bool:
        if len(line.filled) > 1 or words.may_be_name(line.text) or _MENTION.search(line.text):
            return False
        is_above_gap = line.number + 1 not in numbers and {line.number + 2, line.number + 3} <= numbers
        stands_apart = is_above_gap or (is_above_columns and " " not in line.text)
        return words.is_title(line.text) or (stands_apart and len(line.text) > 2)

    return list(takewhile(is_title, lines))


def names_in_rows(lines: list[Line]) -> list[Row]:
    """张伟、王芳、李喆 is three people, not one with two remarks. Empty if the lines are not like that."""
    split = ((line.number, word) for line in lines for cell in line.filled for word in _words_of(cell))
    people = [Row(number, word, guess="several_on_a_line") for number, word in islice(split, MAX_LINES)]
    found = {person.name for person in people if not words.is_not_a_person(person.name)}
    if len(lines) == 1:
        are_nicknames = len(found) > 2 and not regex.search(r"[\d@]", lines[0].text)
        are_names = are_nicknames or sum(map(words.may_be_name, found)) > len(found) / 2
    else:
        are_names = sum(map(words.is_likely_name, found)) > 0.7 * len(found)
    return people if are_names and len(found) > 1.5 * len(lines) else []


def split_people(rows: list[Row]) -> list[Row]:
    """Makes a row for each of 张伟/王芳 or @小猪 @Anna. If a part may be something else, the row stays whole."""
    people = []
    for row in rows:
        before, *parts = _MENTION.split(row.name, maxsplit=MAX_LINES)
        if not parts or (before and not words.is_title(before)):
            parts = _AND.split(row.name[:_MAX_ENTRY_LENGTH])
            starts = [_split_words(part)[0] for part in parts]
            are_names = all(map(words.is_likely_name, starts)) or all(map(_WESTERN_NAME.fullmatch, starts))
            parts = starts if len(parts) > 1 and are_names else [row.name]
        guess = "several_on_a_line" if len(parts) > 1 else row.guess
        people += [replace(row, name=part.rstrip(" ,，、;；/"), guess=guess) for part in parts]
        if len(people) > MAX_LINES:
            raise Unreadable("roster_too_long")
    return people


def unnumbered(text: str) -> str:
    found = _NUMBER.match(text) or regex.match(r"[-*•·●▪◆] ", text)
    return text[found.end() :] if found else text


def is_detail(word: str) -> bool:
    """Whether it is a number, a unit, an address or a count."""
    return word.isdigit() or bool(_DETAIL.fullmatch(word))


def _split_words(text: str) -> list[str]:
    """Splits `A栋505张伟（晚到）` into A栋505, 张伟 and 晚到."""
    if regex.fullmatch(r"[=+\-@][!-~]*", text):  # a formula or a face
        return [text]
    text = words.PHONE.sub(r"\1\2\3", words.unpadded(text[:_MAX_ENTRY_LENGTH].rstrip("。")))
    found = []
    for part in (part for word in _words_of(text) for part in _DETAIL.split(word) if part):
        name, number = regex.split(r"(?=\d|$)", part, maxsplit=1)
        found += [name, number] if number and words.may_be_name(name) and not _DETAIL.match(part) else [part]
    return found or [text]


def _words_of(text: str) -> list[str]:
    return [word.strip() for word in _SEPARATOR.split(text, maxsplit=MAX_LINES) if word.strip()]


def _read_entries(entries: list[Row], picked: Columns, *, has_remarks: bool = False) -> Roster:
    """The words of each entry are its columns. Without `has_remarks`, 快乐 小猪 and Player 1 are whole names."""
    entries = split_people(entries)
    lines = [Line(entry.line, _split_words(entry.name)) for entry in entries]
    people = [line for line, entry in zip(lines, entries, strict=True) if not entry.doubt]
    name_first = sum(words.is_likely_name(line.cell(1)) for line in people)
    name_later = sum(any(map(words.is_likely_name, line.cells[1:])) for line in people)
    rows = []
    for entry, line in zip(entries, lines, strict=True):
        candidates = [word for word in line.cells if not is_detail(word)] or line.cells[:1]
        if 2 * name_first < len(people) < 2 * name_later:  # as in 阳光花园 张伟
            candidates = [*filter(words.may_be_name, candidates[1:]), *candidates]
        name = (picked.name and line.cell(picked.name)) or candidates[0]
        phone = words.phone_in(entry.name)
        if words.is_not_a_person(entry.name) or (entry.doubt and not words.may_be_name(name)):
            rows.append(replace(entry, doubt=entry.doubt or Doubt.NOT_A_PERSON))
        elif has_remarks or picked.name or phone or words.may_be_name(name):
            others = [word for word in candidates if word != name]
            remarks = line.cells if picked.remarks is None else map(line.cell, picked.remarks)
            remark = " ".join(word for word in remarks if word not in ("", name))
            guess = "remarks" if others else entry.guess
            identity, team = [*phone.values()] or None, _team_in(line, name, picked)
            rows.append(Row(line.number, name, remark, phone, entry.doubt, others, identity, guess, team))
            # In 张伟 王芳, the remark may be a second person.
            rows += [Row(line.number, word, doubt=Doubt.NOT_A_PERSON) for word in others[:3] if words.may_be_name(word)]
        else:
            rows.append(entry)
    return Roster(rows, columns_of(people, NO_HEADER), picked)


def _team_in(line: Line, name: str, picked: Columns) -> str | None:
    if picked.team is None:
        return next((word for word in line.cells if word != name and teams.looks_like_one(word)), None)
    return line.cell(picked.team) if picked.team else None


def _runs(lines: list[Line]) -> list[_Run]:
    """Splits the list wherever its numbering starts again: for rules, for reserves, or in a later copy of the list."""
    runs: list[_Run] = []
    heading, count = "", 0
    for line in lines:
        # Copying can lose the line breaks: 1.张伟 2.王芳 3.李喆.
        may_run_on = MARK.match(line.text) or _NUMBER.match(line.text)
        for part in _NEXT_NUMBER.split(line.text, maxsplit=MAX_LINES) if may_run_on else [line.text]:
            if not (found := _NUMBER.match(part)):
                heading = part
                continue
            if not runs or found["number"] in "1①⑴⒈❶➀一":
                runs.append(_Run(heading, []))
            if text := part[found.end() :].strip(" ,，;；…"):
                runs[-1].entries.append(Row(line.number, text))
            heading, count = "", count + 1
        if count > MAX_LINES:
            raise Unreadable("roster_too_long")
    return [run for run in runs if run.entries]


def _mark_rules(runs: list[_Run]) -> list[Row]:
    """Returns all entries, with a doubt on each rule. A run other than the main one needs names or a heading."""

    def count_people(run: _Run) -> int:  # a rule is a phrase, and few names have four characters
        return sum(not regex.match(r"\p{Han}{4}", row.name) and not _is_rule(row) for row in run.entries)

    def score(run: _Run) -> tuple[bool, int, int]:
        rules = sum(map(_is_rule, run.entries))
        return not _RULES_HEADING.match(run.heading), _count_names(run.entries) - rules, count_people(run)

    main = max(reversed(runs), key=score, default=None)
    marked = []
    for run, following in pairwise([*runs, _Run("", [])]):
        is_headed = _PEOPLE_HEADING.search(run.heading) or "补" in following.heading
        has_people = count_people(run) == len(run.entries) or 2 * _count_names(run.entries) > len(run.entries)
        is_people = run is main or (not _RULES_HEADING.match(run.heading) and (is_headed or has_people))
        is_old_copy = [row.name for row in run.entries] == [row.name for row in following.entries[: len(run.entries)]]
        # Rules come before the people. Further down, 准时宝宝 is a nickname.
        rules = len(list(takewhile(_is_rule, run.entries)) if is_people else run.entries)
        marked += [replace(entry, doubt=Doubt.NOT_A_PERSON) for entry in run.entries[:rules]]
        marked += [replace(entry, doubt=Doubt.REPEATED if is_old_copy else None) for entry in run.entries[rules:]]
    return marked


def _is_rule(entry: Row) -> bool:
    return words.is_not_a_person(entry.name) or bool(_RULE.search(_split_words(entry.name)[0]))


def _count_names(entries: list[Row]) -> int:
    return sum(any(map(words.may_be_name, _split_words(entry.name)[:3])) for entry in entries if not _is_rule(entry))
