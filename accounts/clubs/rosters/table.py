"""Reads rows of cells. The headings choose the columns, and the organiser can choose others."""

import unicodedata
from dataclasses import replace
from itertools import pairwise, zip_longest

import regex

from accounts.clubs.rosters import chain, teams, words
from accounts.clubs.rosters.roster import MAX_COLUMNS, NO_HEADER, Columns, Doubt, Line, Roster, Row, columns_of

# A heading is of the first kind that it matches.
_HEADINGS = {
    "family": r"姓氏?|(?:last|family|sur)name",
    "given": r"名|(?:first|given)name",
    "nickname": r".{0,6}(?:[昵暱][称稱]|微信名|网名|用户名|[提填][交写][者人]).{0,3}|用户|(?:nick|display|user)name",
    "contact": r".*(?:联系人|家长|推荐人|介绍人|邀请人|负责人|队长|队友|搭档|同伴|家属)(?:.*(?:姓名|名字))?",
    "name": r"(?:真实)?姓名|(?:full|real)?names?",
    "question": r".*(?:姓名|名字|叫什么|称呼).*|.*(?:player|member|participant|student|your)(?:full)?name",
    "person": r"(?:参赛|报名|參賽)?(?:[选選]手|[成会會队人学][员員]|玩家|学生|员工|牌友)(?:名称?)?"
    r"|(?:参赛|报名|參賽)[者人]|名称|名[单單]|(?:player|member|participant|attendee)s?",
    "number": r".{0,4}(?:工号|学号|學號|(?:员工|会员)(?:编号|卡?号))|(?:member|student|staff|employee)(?:id|no|number)",
    "team": r"(?:所[在属]|参赛|參賽)?(?:[队隊][伍别別名]?|(?:代表|[战戰球团團])[队隊]|团体)(?:名[称稱]?)?"
    r"|team(?:name)?",
    "unit": r"(?:.{0,4}(?:部[门門]|[单單]位|班[级級]|年级|科室|学院|院系|公司|组[别名]|[分小]组)"
    r"|(?:所[在属])?(?:班组|处室|车间|分?工会|支部|社区))(?:名称)?|group|class|unit|department|dept",
    "remark": r"[备備][注註].{0,2}|说明|桌号|.{0,4}(?:手机|电话|電話)(?:号码?)?|联系方式"
    r"|notes?|remarks?|comments?|phone|mobile",
    "submitted": r".*(?:提交|填写|答题|答卷|创建|报名)(?:时间|日期)|timestamp|submitted.*",
    "other": r"序[号號]?|[编編][号號]|性[别別]|年龄|[地住]址|城市|邮箱|日期|时间|金额|数量|商品|积分"
    r"|no|number|id|email|gender|age|city|date|time|amount|price|product|score",
}
_HEADING = regex.compile("|".join(f"(?<{kind}>{pattern})" for kind, pattern in _HEADINGS.items()))
_NAME_KINDS = ("name", "question", "given", "person", "nickname", "contact")  # the best first
_REMARK_KINDS = ("number", "team", "unit", "remark")
_SEARCHED_LINES = 30


def find_header(lines: list[Line]) -> Line:
    """The line with the best headings, or an empty one. Among the people, a cell that says 玩家 is not a heading."""
    scores, has_begun = {}, False
    for index, (line, below) in enumerate(pairwise([*lines[:_SEARCHED_LINES], NO_HEADER])):
        kinds = [_kind(cell) for cell in line.filled[:MAX_COLUMNS]]
        known = sum(map(bool, kinds))
        has_begun |= any(cell.isdigit() or (not kinds[0] and words.may_be_name(cell)) for cell in line.filled)
        is_title = kinds == ["person"] and (len(below.filled) > 1 or index > 1)
        if known > 1 or "name" in kinds or (known and not has_begun and not is_title):
            scores[index] = (known > 1, "name" in kinds, known, len(kinds) > 1)
    return lines[max(scores, key=scores.__getitem__)] if scores else NO_HEADER


def sheet_score(lines: list[Line]) -> tuple[bool, bool]:
    """Ranks the sheets of a workbook, since a sheet of instructions often comes before the one with the people."""
    header = find_header(lines)
    has_names = any(words.may_be_name(cell) for line in lines[:20] for cell in line.cells)
    return header != lines[-1] and bool(_columns(header, *_NAME_KINDS)), has_names


def read_table(titles: list[Line], header: Line, lines: list[Line], picked: Columns) -> Roster:
    """`titles` are above the header, and `lines` the rest. A two-row header's upper row is popped from `titles`."""
    if _runs_across(header, lines[1:]):
        turned = zip_longest(*(line.cells for line in lines[:MAX_COLUMNS]), fillvalue="")
        header, *lines = (Line(number, list(cells)) for number, cells in enumerate(turned, 1) if any(cells))
    top = {line.text for line in [*titles, header]}  # a long sheet repeats these on every page
    body = [line for line in lines if line.text not in top]
    if titles and len(_columns(titles[-1], *_HEADINGS)) > 1:  # a header of two rows
        pairs = zip_longest(header.cells, titles.pop().cells, fillvalue="")
        header = Line(header.number, [lower or upper for lower, upper in pairs])
    roster = Roster([], columns_of(body, header), picked)
    if not (name := picked.name or _choose_name_column(roster, header, body)):
        return roster
    # A sheet made for printing repeats its columns side by side, or has 选手1, 选手2 and 选手3.
    stems = {column.number: _plain(column.heading).rstrip("123456789") for column in roster.columns if column.heading}
    twins = [number for number in stems if stems[number] == stems.get(name)]
    if len(twins) > 1:
        roster.add_note("several_columns")
        people = [line for line in body if not words.is_not_a_person(_first_cell(line))]
        team = _choose_team_column(roster, header, people, twins)
        team_twins = [number for number in stems if stems[number] == stems.get(team)]
        if len(team_twins) != len(twins):  # a line is a team, and its captain plays too
            twins = [number for number in stems if team and stems[number] == "队长"] + twins
            team_twins = [team] * len(twins)
        rows = []
        for twin, column in zip(twins, team_twins, strict=True):
            named = [line for line in people if line.cell(twin)]
            team_on = teams.read_column(roster, named, column) if column else {}
            rows += [Row(line.number, _name_in(line, [twin]), team=team_on.get(line.number)) for line in named]
        return replace(roster, rows=chain.split_people(rows), used=Columns(name, [], team))
    remarks = sorted(_columns(header, *_REMARK_KINDS)) if picked.remarks is None else picked.remarks
    remarks = [number for number in remarks if number != name]
    people = [line for line in body if line.cell(name) and not words.is_not_a_person(_first_cell(line))]
    team = _choose_team_column(roster, header, people, [name])
    team_on = teams.read_column(roster, people, team) if team else {}
    body = [line.with_cell(team, team_on[line.number]) if team_on.get(line.number) else line for line in body]
    rows = [replace(row, team=team_on.get(row.line)) for row in _rows(body, header, name, remarks)]
    return replace(roster, rows=chain.split_people(rows), used=Columns(name, remarks, team))


def _choose_team_column(roster: Roster, header: Line, people: list[Line], name_columns: list[int]) -> int:
    if roster.used.team is not None:
        return roster.used.team
    headed = [number for number in _columns(header, "team", "unit") if number not in name_columns]
    others = [column.number for column in roster.columns if not (column.heading or column.number in name_columns)]
    return teams.choose_column(headed, others, people)


def _first_cell(line: Line) -> str:
    """The cell that tells a person from a total or a label. 第一组 is a label only if it stands alone."""
    first, *others = line.filled
    return others[0] if others and words.is_numbered_group(first) else first


def _columns(header: Line, *kinds: str) -> list[int]:
    """The columns of these kinds, in the order of the kinds."""
    found = [_kind(cell) for cell in header.cells[:MAX_COLUMNS]]
    return [number for kind in kinds for number, each in enumerate(found, 1) if each == kind]


def _kind(cell: str) -> str:
    """The key in `_HEADINGS` that the cell matches, or "". 姓名：张伟 is an answer, not a heading."""
    found = not regex.match(r"\w{2}[:：] ?\w", cell) and _HEADING.fullmatch(_plain(cell))
    return found.lastgroup or "" if found else ""


def _plain(cell: str) -> str:
    """Turns `1. 姓 名（必填）*` into 姓名, and `Full_Name` into fullname."""
    return regex.sub(r"^q?\d+[.、]|(?<=.)[(【\[].*|[\W_]", "", unicodedata.normalize("NFKC", cell[:60]).casefold())


def _runs_across(header: Line, body: list[Line]) -> bool:
    """Whether the headings go down the first column, with a person in each of the others."""
    people = sum(words.may_be_name(cell) and not _kind(cell) for cell in header.filled[:MAX_COLUMNS])
    first_column = [line.filled[0] for line in body[:MAX_COLUMNS]]
    has_headings = not body or sum(map(bool, map(_kind, first_column))) > sum(map(words.may_be_name, first_column))
    return people > 1 and _kind(header.filled[0]) in _NAME_KINDS and has_headings


def _choose_name_column(roster: Roster, header: Line, body: list[Line]) -> int | None:
    """The best heading wins. If none is for a real name, the first column of likely names does, or else of words."""
    numbers = [column.number for column in roster.columns]
    headed = [number for number in _columns(header, *_NAME_KINDS) if number in numbers]
    if headed and _kind(header.cell(headed[0])) not in ("nickname", "contact"):
        if len({_plain(header.cell(number)) for number in headed}) > 1:
            roster.add_note("rival_columns", taken=header.cell(headed[0]), other=header.cell(headed[1]))
        return headed[0]
    # Different values are counted, since a city or a team repeats and a name seldom does.
    sample = body[:200]
    values = {number: {line.cell(number) for line in sample} for number in numbers if not _kind(header.cell(number))}
    is_name = words.may_be_name if headed else words.is_likely_name  # beside a nickname, any name is the better choice
    likely = [number for number in values if 2 * sum(map(is_name, values[number])) > len(sample)]
    counts = {number: sum(map(_is_word, values[number])) for number in values}
    wordy = [number for number, count in counts.items() if count > 0.7 * max(counts.values())]
    choice = next(iter(likely + headed + wordy), None)
    if choice and len(numbers) > 1:
        roster.add_note("guessed_column", number=choice)
    return choice


def _is_word(cell: str) -> bool:
    return bool(regex.match(r"[\p{L}\p{So}]", cell)) and not chain.is_detail(cell[:60])


def _rows(body: list[Line], header: Line, name_column: int, remarks: list[int]) -> list[Row]:
    halves = _columns(header, "family")[:1] + _columns(header, "given")[:1]
    name_columns = halves if len(halves) == 2 and name_column in halves else [name_column]
    numbers, nicknames, is_form = (_columns(header, kind) for kind in ("number", "nickname", "submitted"))
    units = _columns(header, "team", "unit")
    starts_with_remark = _kind(header.cell(1)) == "remark"
    rows = []
    for line in body:
        name = _name_in(line, name_columns)
        ids = words.phone_in(" | ".join(line.cells))
        if number := "".join(map(line.cell, numbers[:1])).lstrip("0"):
            ids["number"] = number
        identity = [*ids.values(), *map(line.cell, units)] if ids else None
        if is_form:  # a name that comes twice is a second submission, unless something tells the two apart
            identity = [*ids.values()] or [*map(line.cell, units + nicknames)]
        others = [*map(line.cell, nicknames)] if header.cells else line.filled
        row = Row(line.number, name, " ".join(filter(None, map(line.cell, remarks))), ids, None, others, identity)
        if words.is_not_a_person(name if name and starts_with_remark else _first_cell(line)):
            rows.append(replace(row, name=name if _is_word(name) else line.text, doubt=Doubt.NOT_A_PERSON))
        elif name:
            rows.append(row)
        elif word := next(filter(_is_word, [*others, *line.filled]), ""):
            rows.append(replace(row, name=word, doubt=Doubt.NO_NAME))
    return rows


def _name_in(line: Line, columns: list[int]) -> str:
    """A family name comes first in Chinese and last in other languages."""
    parts = [line.cell(column) for column in columns]
    name = words.unpadded(("".join(parts) if regex.match(r"\p{Han}", parts[0]) else " ".join(parts[::-1])).strip())
    return chain.unnumbered(name) if chain.NUMBERED_NAME.match(name) else name
