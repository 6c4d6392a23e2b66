"""Rows of cells. The headings give a first guess at the columns, which the organiser can overrule."""

import unicodedata
from functools import lru_cache
from itertools import dropwhile, pairwise, zip_longest
from operator import itemgetter

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import chain, words
from accounts.clubs.rosters.roster import (
    MAX_COLUMNS,
    Column,
    Columns,
    Line,
    Note,
    Roster,
    Row,
    columns_of,
    left_out,
    no_names,
    note_on,
)

_SEARCHED_LINES = 30
# A heading is of the first kind that it matches. The kinds that hold names are in order of preference.
_HEADINGS = {
    "family": r"姓氏?|(?:last|family|sur)name",
    "given": r"名|(?:first|given)name",
    "serial": r"序[号號]?|[编編][号號]|no|number|index|id",
    "number": r".{0,4}(?:工号|学号|學號|(?:员工|会员)(?:编号|卡?号))|(?:member|student|staff|employee)(?:id|no|number)",
    "time": r".*(?:提交|填写|答题|答卷|开始|结束|完成|创建|更新|修改|报名|所用)(?:时间|时长|日期)"
    r"|用时|timestamp|submitted.*",
    "private": r"(?:来自|来源|用户|提交)?ip.{0,7}|来源.*|ua"
    r"|.*(?:openid|unionid|设备|浏览器|操作系统|地理位置|邮箱|email|住址)",
    "other": r".*(?:联系|家长|推荐|介绍|邀请|负责|队长|队友|搭档|同伴|紧急|家属)(?:人|.*(?:姓名|名字))?"
    r"|[备備][注註]|说明|性[别別]|年龄|.{0,4}(?:部[门門]|单位|班级|手机|电话|電話)(?:号码?)?|[组队]别|分组|小组|桌号"
    r"|联系方式|微信号?|地址|城市|日期|时间|金额|数量|单价|价格|商品|积分|notes?|remarks?|comments?|phone|mobile|tel"
    r"|group|team|department|gender|age|city|date|time|amount|price|quantity|product|score",
    "name": r"姓名|(?:full|real)?names?",
    "nickname": r".{0,6}(?:[昵暱][称稱]|微信名字?|网名)|称呼|提交[者人]|填写[者人]|nick(?:name)?|(?:display|user)name",
    "question": r".{0,12}(?:姓名|名字|叫什么|怎么称呼).{0,12}"
    r"|.*(?:player|member|participant|student|your)(?:full)?name",
    "person": r"(?:参赛|报名|參賽)?(?:[选選]手|[成会會队人学][员員]|玩家|学生|员工|牌友|用户)(?:名称?)?"
    r"|(?:参赛|报名|參賽)[者人]|名称|名[单單]|(?:player|member|participant|attendee)s?",
}
_NAME_KINDS = ("name", "question", "given", "person", "nickname")
_NO_REMARK = ("serial", "time", "private")


def find_header(lines: list[Line]) -> Line | None:
    """The line with the most known headings. Once the people have begun, a cell that says 玩家 is no heading."""
    headers, has_begun = [], False
    for line, below in pairwise([*lines[:_SEARCHED_LINES], Line(0, [])]):
        kinds = [_kind(cell) for cell in line.filled[:MAX_COLUMNS]]
        known = sum(map(bool, kinds))
        has_begun |= any(cell.isdigit() or (not kinds[0] and words.is_chinese_name(cell)) for cell in line.filled)
        is_title = kinds == ["person"] and len(below.filled) > 1
        if known > 1 or "name" in kinds or (known and not has_begun and not is_title):
            headers.append(((known, len(kinds) > 1, "name" in kinds), line))
    return max(headers, key=itemgetter(0))[1] if headers else None


def name_columns(header: Line | None) -> list[int]:
    """The likeliest first."""
    return [column for kind in _NAME_KINDS for column in _columns(header, kind)]


def without_titles(lines: list[Line]) -> list[Line]:
    """For lines that have no header. Totals and examples go too."""
    numbers = {line.number for line in lines}
    are_wide = all(len(chain.split_words(line.text)) > 1 for line in lines[1:4])

    def is_title(line: Line) -> bool:
        if len(line.filled) > 1 or words.is_chinese_name(line.text) or words.MENTION.search(line.text):
            return False
        stands_apart = line.number + 1 not in numbers and {line.number + 2, line.number + 3} <= numbers
        return words.is_title(line.text) or stands_apart or (len(lines) > 2 and are_wide and " " not in line.text)

    return [line for line in dropwhile(is_title, lines) if not words.is_nobody(line.text)]


def read_table(lines: list[Line], header: Line | None, picked: Columns) -> Roster:
    if header and _runs_across(header, lines):
        turned = zip_longest(*(line.cells for line in lines[lines.index(header) :][:MAX_COLUMNS]), fillvalue="")
        lines = [Line(number, list(cells)) for number, cells in enumerate(turned, 1) if any(cells)]
        header = lines[0]
    body = _below(header, lines) if header else without_titles(lines)
    heads = header or Line(0, [])
    columns = columns_of(heads, body)
    numbers = [column.number for column in columns]
    name, notes = (picked.name, []) if picked.name else _guess_name_column(heads, body, columns)
    # A sheet made for printing repeats its columns side by side.
    twins = [number for number in numbers if heads.cell(number) == heads.cell(name) != ""] or [name]
    parts = _columns(heads, "family")[:1] + _columns(heads, "given")[:1]
    parts = parts if len(parts) == 2 and name in parts else []
    remarks = picked.remarks
    if remarks is None:
        remarks = [number for number in numbers if len(twins) == 1 and _is_remark(heads, body, number)]
    remarks = [number for number in remarks if number not in twins + parts]
    rows = [
        Row(line.number, person, " ".join(filter(None, map(line.cell, remarks))), _identifiers(heads, line, twins))
        for twin in twins
        for line in body
        if (person := _name_in(line, parts or [twin]))
    ]
    if len(twins) > 1:
        notes = [Note("several_columns", _("Several columns hold names. All of them were read, one after another."))]
    named, kept = {row.line for row in rows}, {line.number for line in body}
    nameless = (line for line in body if line.number not in named and not line.text.isdigit())
    passed = (line for line in lines if line.number not in kept and line.text != heads.text)
    notes += note_on("no_name", _("Left out, as the name is missing: %(lines)s."), nameless)
    notes += left_out(line for line in passed if line.number > heads.number or not words.is_title(line.text))
    rows, shared = chain.each_person(rows, is_cell=True)
    return Roster(rows, notes + shared, columns, Columns(name, remarks))


@lru_cache(maxsize=4096)
def _kind_of(key: str) -> str:
    return next((kind for kind, pattern in _HEADINGS.items() if regex.fullmatch(pattern, key)), "")


def _kind(cell: str) -> str:
    """`1. 姓 名（必填）*` is read as 姓名, and `Full_Name` as fullname."""
    plain = unicodedata.normalize("NFKC", cell[:60]).casefold()
    if regex.match(r"\w{2}: ?\w", plain):  # 姓名：张伟 is an answer
        return ""
    return _kind_of(regex.sub(r"^q?\d+[.、]|(?<=.)[(【\[].*|[\W_]", "", plain))


def _columns(header: Line | None, kind: str) -> list[int]:
    return (
        [number for number, cell in enumerate(header.cells[:MAX_COLUMNS], 1) if _kind(cell) == kind] if header else []
    )


def _runs_across(header: Line, lines: list[Line]) -> bool:
    """Whether the headings go down the first column, with a person in each of the others."""
    below = [_kind(line.filled[0]) for line in lines[lines.index(header) + 1 :][:MAX_COLUMNS]]
    people = sum(words.is_chinese_name(cell) and not _kind(cell) for cell in header.filled[:MAX_COLUMNS])
    return people > 1 and _kind(header.filled[0]) in _NAME_KINDS and 2 * sum(map(bool, below)) >= len(below)


def _below(header: Line, lines: list[Line]) -> list[Line]:
    """A long sheet repeats its title and header on every page. A remark in the first column may read like a footer."""
    top = {line.text for line in lines if line.number <= header.number}
    names, opens_with_remarks = name_columns(header), _kind(header.cell(1)) == "other"
    return [
        line
        for line in lines
        if line.number > header.number and line.text not in top
        if not words.is_nobody(line.filled[0]) or (opens_with_remarks and any(map(line.cell, names)))
    ]


def _guess_name_column(header: Line, body: list[Line], columns: list[Column]) -> tuple[int, list[Note]]:
    """A column of nicknames is taken only if no other holds real names, and never without a note."""
    numbers = [column.number for column in columns]
    headed = [number for number in name_columns(header) if number in numbers]
    if headed and _kind(header.cell(headed[0])) != "nickname":
        taken, *others = map(header.cell, headed)
        message = _("Both “%(taken)s” and “%(other)s” could hold the names. “%(taken)s” was taken.")
        return headed[0], [Note("rival_columns", message % {"taken": taken, "other": other}) for other in others[:1]]
    # Counted over different values, since a group repeats and names seldom do.
    sample = body[:200]
    unknown = (number for number in numbers if not _kind(header.cell(number)))
    values = {number: {line.cell(number) for line in sample} for number in unknown}
    real_names = [number for number in values if 2 * sum(map(words.is_chinese_name, values[number])) > len(sample)]
    merits = {number: sum(map(_likeness, values[number])) for number in values}
    wordy = [number for number, merit in merits.items() if merit > 0.8 * max(merits.values())]
    if not (likeliest := real_names + headed + wordy):
        raise no_names(columns)
    message = _("No column is headed 姓名 or Name, so column %(number)d was taken. If that is wrong, choose another.")
    return likeliest[0], [Note("guessed_column", message % {"number": likeliest[0]})] if len(numbers) > 1 else []


def _likeness(cell: str) -> float:
    if not regex.search(r"[\p{L}\p{So}]", cell):
        return 0
    return 0.2 if regex.search(r"\d", cell) else 1


def _is_remark(header: Line, body: list[Line], column: int) -> bool:
    is_serial = not header.cells and column == 1 and all(regex.fullmatch(r"\d{0,4}\.?", line.cell(1)) for line in body)
    return not is_serial and _kind(header.cell(column)) not in _NO_REMARK


def _name_in(line: Line, columns: list[int]) -> str:
    """A family name comes first in Chinese and last otherwise."""
    parts = [line.cell(column) for column in columns]
    name = words.unpadded(("".join(parts) if regex.match(r"\p{Han}", parts[0]) else " ".join(parts[::-1])).strip())
    return chain.unnumbered(name) if regex.match(r"\d+[.、] ?\p{L}", name) else name


def _identifiers(header: Line, line: Line, twins: list[int]) -> dict[str, str]:
    """What shows that two rows are one person. On a form that asks for no number, it is having the same answers."""
    if len(twins) > 1:
        return {}
    kinds = list(zip(map(_kind, header.cells[:MAX_COLUMNS]), line.cells, strict=False))
    numbers = [cell.lstrip("0") for kind, cell in kinds if kind == "number" and cell.strip("0")]
    found = chain.phone_in(" | ".join(line.cells)) | ({"number": numbers[0]} if numbers else {})
    answers = [cell for kind, cell in kinds if kind not in ("serial", "time") and cell]
    is_form = any(kind == "time" for kind, _cell in kinds) and len(answers) > 1
    return found or ({"answers": "|".join(answers)} if is_form else {})
