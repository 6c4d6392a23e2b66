"""Lists that people type: a WeChat 接龙, with its title, rules and numbered entries, or bare names one to a line."""

from dataclasses import replace
from itertools import islice

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import words
from accounts.clubs.rosters.roster import (
    MAX_LINES,
    PHONE,
    Columns,
    Line,
    Note,
    Roster,
    Row,
    columns_of,
    left_out,
    note_on,
    too_many_rows,
)

MARK = regex.compile(r"[#＃] ?(?:接[龙龍]|group ?note|solitaire)", regex.IGNORECASE)
_STOP = r"[.．。、,，;；:：)）\]】]"
# Not a date or a time, as 1.2, 19:30 and 8点 are.
_NUMBER = regex.compile(
    r"(?:(?<number>\d)\ufe0f?\u20e3"
    rf"|(?:no\.? ?|[第#(（\[【])?0*(?<number>\d{{1,4}})(?!\d|[.:：]\d+(?:[. ]|$)|[年月日点點时人桌元楼栋组轮局场])"
    rf"(?:[号位]? ?{_STOP}+|号? (?:[-–—] )?|[-–—]?(?=[^\W\d号]|@)|$)"
    rf"|(?<number>[①-⒛❶-➓㉑-㉟㊱-㊿⓫-⓴🔟]){_STOP}?"
    rf"|[(（]?(?<number>[一二三四五六七八九十]{{1,3}})[.．、)）]) ?",
    regex.IGNORECASE,
)
_FIRST_NUMBERS = ("1", "①", "⑴", "⒈", "❶", "➀", "一")
_NEXT_NUMBER = regex.compile(r"(?<=[^\d.．、:：]|\d )(?=\d{1,4}[.．、](?!\d))")
_ADDRESS = r"(?:[A-Z]|\d{1,3})(?:[栋幢座区]|号楼|单元|-\d)(?:[\d室-]|单元|栋){0,12}"
_PLACE = regex.compile(rf"{_ADDRESS}|[A-Z]?[\d-]+[室个人位]?|.{{1,8}}(?:[部组班队室处院系厂区期]|单元|公司)|.*\d[楼栋]")
# Between the words of an entry: punctuation, a space, or the start of a phone number, a count or an address.
_BREAK = regex.compile(
    r" ?[，,、:：;；|(（【\[)）】\]][ ，,]?| [-–—] "
    r"|(?<![\p{Latin}.]|^[^\p{L}\d]+) |(?<=[\p{L}\d].{0,3}) (?!\p{Latin})"  # Anna Lee and 🌸 小美 are one word
    r"|(?<=\p{Lu}\p{Ll}+) (?=\p{Ll})(?!(?:van|von|der|den|de|del|da|di|du|la|le|bin|al)\b)"  # Anna Lee comes late
    r"|(?<=\p{Han})[-–—/／]+|(?<=\p{L})[-–—/／]*(?=[+＋]\d|\d{7}|\d+[个人位名份元])"
    rf"|(?<=\p{{Han}}{{2}})(?=[xX×*]\d|[一两二三][个位份]$|两人$|{_ADDRESS})(?<!单元|号楼)"
    rf"|(?<=^{_ADDRESS})(?!单元|室)(?=\p{{Han}}{{2}})"
)
_RULE = regex.compile(
    r"\p{Han}{0,2}(?:时间|地点|地址|费用|规则|赛制|奖品|人数|截止|要求|须知|报名费)(?:[:： \dA]|$)"
    r"|每[人位桌局]|禁止|不得|准时"
    r"|\p{Han}{0,4}(?:[一二三四五六七八九十]点[半前钟开准到截]|\d+点|\d+[:：]\d\d)|(?:人均|AA)?\d+[元块]"
)
_JOINT = regex.compile(r" ?[/／、&＆+＋] ?| and |(?<=\p{Han}{2})[和与](?=\p{Han}{2})")
_FULL_NAME = regex.compile(r"\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+)+")
_EVERYBODY = ("所有人", "全体成员")
_LONGEST_ENTRY = 300


def is_chain(lines: list[Line]) -> bool:
    """Whether the people are numbered. A list of names may have numbered rules too, and 1号选手 is a name."""
    entries = [entry for run in _numbered_runs(lines) for entry in run]
    numbered = {entry.number for entry in entries}
    others = [line for line in lines if line.number not in numbered]
    return len(entries) > len(others) or _count_names(entries) > _count_names(others)


def read_chain(lines: list[Line], picked: Columns) -> Roster:
    runs = _numbered_runs(lines)
    entries = [entry for run in runs for entry in run]
    roster = read_entries(entries, picked, has_remarks=True)
    read = {entry.number for entry in entries}
    start = min(read, default=0)
    passed = (line for line in lines if line.number not in read and not MARK.match(line.text))
    doubtful = (line for line in passed if line.number > start or _NUMBER.match(line.text) or _count_names([line]))
    message = _("The numbering starts again part-way. All the parts were read.")
    notes = [Note("several_lists", message)] if len(runs) > 1 else []
    return replace(roster, notes=notes + left_out(line for line in doubtful if unnumbered(line.text)) + roster.notes)


def read_bare_list(lines: list[Line], picked: Columns) -> Roster:
    entries = [Line(line.number, [unnumbered(line.text) or line.text]) for line in lines]
    split = [[word for word in split_words(entry.text) if not word.isdigit()] for entry in entries]
    return read_entries(entries, picked, has_remarks=2 * sum(len(each) > 1 for each in split) > len(entries) > 1)


def run_of_names(lines: list[Line]) -> list[Line]:
    """张伟、王芳、李喆 is three people, not one with two remarks. Empty if the lines are not like that."""
    split = (Line(line.number, [word]) for line in lines for cell in line.filled for word in _BREAK.splititer(cell))
    people = [person for person in islice(split, MAX_LINES) if person.text]
    share = sum(words.is_chinese_name(person.text) for person in people) / max(len(people), 1)
    if len(lines) == 1:
        is_run = len(people) > 1 and (share > 0.5 or (len(people) > 2 and not regex.search(r"\d", lines[0].text)))
    else:
        is_run = len(people) > 2 * len(lines) and share > 0.7
    return people if is_run and "@" not in lines[0].text else []


def read_entries(entries: list[Line], picked: Columns, *, has_remarks: bool = False) -> Roster:
    """Each entry's words are its columns. Without `has_remarks`, 快乐 小猪 and Player 1 are whole names."""
    people, notes = each_person([Row(entry.number, entry.text) for entry in entries])
    lines = [Line(person.line, split_words(person.name)) for person in people]
    first = sum(words.is_chinese_name(line.cell(1)) for line in lines)
    later = sum(any(map(words.is_chinese_name, line.cells[1:])) for line in lines)
    rows = []
    for person, line in zip(people, lines, strict=True):
        name = line.cell(picked.name or _name_column(line, is_later=2 * first < len(lines) < 2 * later)) or line.cell(1)
        phone = phone_in(person.name)
        wanted = line.cells if picked.remarks is None else map(line.cell, picked.remarks)
        remark = " ".join(word for word in wanted if word not in ("", name))
        is_split = has_remarks or picked.name or phone or words.is_chinese_name(name)
        rows.append(Row(line.number, name, remark, phone) if is_split else person)
    message = _("What follows the name was taken as a remark. If it is another person, give them a line: %(lines)s.")
    notes += note_on("remarks", message, (Line(row.line, [row.name, "|", row.note]) for row in rows if row.note))
    return Roster(rows, notes, columns_of(Line(0, []), lines), picked)


def split_words(text: str) -> list[str]:
    if regex.fullmatch(r"[=+\-@][!-~]*", text):
        return [text]
    return [word for word in _BREAK.split(words.unpadded(text[:_LONGEST_ENTRY].rstrip("。"))) if word] or [text]


def unnumbered(text: str) -> str:
    found = _NUMBER.match(text) or regex.match(r"[-*•·●▪◆] ", text)
    return text[found.end() :] if found else text


def phone_in(text: str) -> dict[str, str]:
    return {"phone": "".join(found.groups())} if (found := PHONE.search(text)) else {}


def each_person(rows: list[Row], *, is_cell: bool = False) -> tuple[list[Row], list[Note]]:
    """A row for each of 张伟/王芳 or @小猪 @Anna. Where a part may be no name, the row stays whole."""
    people, shared = [], []
    for row in rows:
        lead, *parts = words.MENTION.split(row.name, maxsplit=MAX_LINES)
        if not parts or (lead and not words.is_title(lead.strip())):
            parts = _JOINT.split(row.name[:_LONGEST_ENTRY])
            first_words = [split_words(part)[0] for part in parts]
            is_sure = all(map(words.is_chinese_name, first_words)) or all(map(_FULL_NAME.fullmatch, first_words))
            parts = first_words if is_cell else parts
            parts = parts if len(parts) > 1 and is_sure else [row.name]
        if len(parts) > 1:
            shared.append(row)
        people += [replace(row, name=part.rstrip(" ,，、;；/")) for part in parts if not part.startswith(_EVERYBODY)]
        if len(people) > MAX_LINES:
            raise too_many_rows()
    message = _("Several names share a line, and each was taken as a person: %(lines)s.")
    return people, note_on("several_on_a_line", message, shared)


def _name_column(line: Line, *, is_later: bool) -> int:
    """The first word that is no department or address; or a real name after it, if most entries go that way."""
    columns = [number for number, word in enumerate(line.cells, 1) if not _PLACE.fullmatch(word)]
    later = [number for number in columns if number > 1 and words.is_chinese_name(line.cell(number))]
    return next(iter(later if is_later and later else columns), 1)


def _count_names(lines: list[Line]) -> int:
    return sum(any(map(words.is_chinese_name, split_words(line.text)[:3])) for line in lines)


def _numbered_runs(lines: list[Line]) -> list[list[Line]]:
    """The lists of people, unnumbered. The numbers start again for rules, for reserves, and in a later copy."""
    runs: list[list[Line]] = [[]]
    for line in lines:
        # Copying can lose the line breaks: 1.张伟 2.王芳 3.李喆.
        is_run_on = MARK.match(line.text) or _NUMBER.match(line.text)
        for part in _NEXT_NUMBER.split(line.text, maxsplit=MAX_LINES) if is_run_on else ():
            if found := _NUMBER.match(part):
                if found["number"] in _FIRST_NUMBERS:
                    runs.append([])
                text = part[found.end() :].strip(" ,，;；")
                runs[-1] += [Line(line.number, [text])] if text and not words.is_nobody(text) else []
        if len(runs) > MAX_LINES or len(runs[-1]) > MAX_LINES:
            raise too_many_rows()
    runs = [run for run in runs if run]
    if len(runs) > 1:
        most_names = max(map(_count_names, runs))
        runs = [run for run in runs if not _is_rules(run, has_real_names=most_names >= len(run))]
    runs = [[entry for entry in run if not _is_rule(entry)] for run in runs]
    texts = [[entry.text for entry in run] for run in runs] + [[]]
    return [run for at, run in enumerate(runs) if run and (len(run) == 1 or texts[at] != texts[at + 1][: len(run)])]


def _is_rule(entry: Line) -> bool:
    name = split_words(entry.text)[0]
    return bool(_RULE.match(entry.text)) and (not words.is_chinese_name(name) or bool(_RULE.match(name)))


def _is_rules(run: list[Line], *, has_real_names: bool) -> bool:
    """Beside a longer list of real names, four characters make a phrase. Elsewhere they may be a nickname."""
    phrase = regex.compile(rf"\p{{Han}}{{{4 if has_real_names else 7}}}|请|.*\d[元块]")
    others = [entry for entry in run if not _is_rule(entry) and (_count_names([entry]) or not phrase.match(entry.text))]
    rules = len(run) - len(others)
    return 3 * rules >= len(run) and rules > _count_names(others)
