"""What the head of a column says about it."""

import unicodedata
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import regex

from accounts.clubs.rosters import words
from accounts.clubs.rosters.roster import Line

_SEARCHED_LINES = 30
_SEARCHED_COLUMNS = 100
_WHO = "(?:参赛|报名|參賽)?(?:选手|成员|会员|队员|玩家|人员|学员|学生|员工|牌友|選手|成員|會員|用户|者|人)"
# In order of preference.
_NAME_HEADS = [
    regex.compile(pattern)
    for pattern in (
        r"姓名|名字|姓名name|name姓名|(?:full|real)?names?",
        rf"(?:{_WHO}|真实|中文|您的|你的|请填写|请输入(?:您的|你的)?|(?:player|member|participant|student|your))(?:姓名|名字|名称|name)"
        r"|姓名(?:或?昵称|必填)",
        r"(?:微信|群|游戏|用户)?(?:昵称|暱稱)|微信名|称呼|nick(?:name)?|displayname",
        rf"(?:参赛|报名|參賽)[者人]|(?![者人]$){_WHO}名?|名称|名[单單]|用户名|username|(?:player|member|participant|attendee)s?",
        r"(?!.*(?:联系|家长|推荐|介绍|负责|队长|填写)).{1,6}姓名",
    )
]
_SURE_HEADS = 3
_FAMILY = regex.compile(r"姓氏?|(?:last|family|sur)name")
_GIVEN = regex.compile(r"名字?|(?:first|given)name")
_SERIAL = regex.compile(r"序[号號]?|[编編][号號]|no|number|index|id")
_IDENTIFIER = regex.compile(
    r"工号|学号|学號|(?:员工|会员)(?:编号|卡?号)|(?:member|student|staff|employee)(?:id|no|number)"
)
_REMARK = regex.compile(r"[备備][注註]|说明|notes?|remarks?|comments?")
_OTHER = regex.compile(
    rf"{_REMARK.pattern}|性[别別]|年龄|部[门門]|单位|班级|[组队]别|分组|小组|桌号|(?:联系)?(?:手机|电话|電話)(?:号码?)?"
    r"|联系方式|微信号?|邮箱|地址|城市|日期|时间|金额|数量|单价|价格|商品|积分"
    r"|phone|mobile|tel|email|group|team"
    r"|department|gender|age|city|date|time|amount|price|quantity|product|score"
)


class Header(NamedTuple):
    """`people` lists, for each person on a row, the columns that make up their name. It may be empty."""

    line: Line
    people: list[tuple[int, ...]]
    rivals: list[int]

    def columns(self, pattern: regex.Pattern[str]) -> list[int]:
        return _matching(self.line, pattern)

    @property
    def serials(self) -> list[int]:
        return self.columns(_SERIAL)

    @property
    def identifiers(self) -> list[int]:
        return self.columns(_IDENTIFIER)

    @property
    def opens_with_remarks(self) -> bool:
        return _says(self.line.cell(0), _REMARK)

    @property
    def not_names(self) -> list[int]:
        return self.serials + self.identifiers + self.columns(_OTHER)


def find_header(lines: list[Line]) -> Header | None:
    """The row that best names a column of names; failing that, the first that names other columns."""
    first = enumerate(lines[:_SEARCHED_LINES])
    top = [line for index, line in first if not _is_caption(line, lines[index + 1 : index + 4])]
    # Once people have begun, a cell that says 玩家 is a nickname or a role.
    before_people = list(takewhile(lambda line: not _holds_data(line), top))
    for rank, pattern in enumerate(_NAME_HEADS):
        for line in top if rank < _SURE_HEADS else before_people:
            if header := _split_name(line) or _whole_name(line, pattern):
                return header
    others = (Header(line, [], []) for line in before_people[:5])
    return next((header for header in others if header.not_names), None)


def _is_caption(line: Line, below: list[Line]) -> bool:
    """名单 or Players, alone on its row, is a title if it stands over the real header or over a column of numbers."""
    if len(line.filled) > 1 or not below or not _is_name_head(line.text):
        return False
    if len(below[0].filled) == 1:
        return words.is_title(line.text) and _is_name_head(below[0].text)
    if any(map(_is_name_head, below[0].cells[:_SEARCHED_COLUMNS])) and not _holds_data(below[0]):
        return True
    if _says(line.text, _NAME_HEADS[0]):  # under 姓名, even 007 is a name
        return False
    column = line.cells.index(line.text)
    return not any(words.likeness(row.cell(column)) for row in below) and _has_words(below[0])


def _is_name_head(cell: str) -> bool:
    return any(_says(cell, head) for head in _NAME_HEADS)


def _has_words(line: Line) -> bool:
    return any(words.likeness(cell) >= 0.5 for cell in line.cells[:_SEARCHED_COLUMNS])


def _split_name(line: Line) -> Header | None:
    family, given = _matching(line, _FAMILY), _matching(line, _GIVEN)
    is_only_form = not set(_matching(line, _NAME_HEADS[0])) - set(given)
    return Header(line, [(family[0], given[0])], []) if family and given and is_only_form else None


def _whole_name(line: Line, pattern: regex.Pattern[str]) -> Header | None:
    columns = _matching(line, pattern)
    if not columns:
        return None
    # A sheet made for printing repeats its columns side by side.
    twins = [column for column in columns if line.cells[column] == line.cells[columns[0]]]
    rivals = {column for head in _NAME_HEADS[:_SURE_HEADS] for column in _matching(line, head)} - set(twins)
    return Header(line, [(column,) for column in twins], sorted(rivals))


def _holds_data(line: Line) -> bool:
    heads = (*_NAME_HEADS, _SERIAL, _IDENTIFIER, _OTHER)
    cells = line.filled[:_SEARCHED_COLUMNS]
    unknown = [cell for cell in cells if not any(_says(cell, head) for head in heads)]
    if any(cell.isdigit() for cell in unknown):
        return len(cells) <= 2 * len(unknown) and not words.is_title(line.text)
    is_headed = cells[0] not in unknown or len(cells) > 2 * len(unknown)
    return not is_headed and any(words.is_chinese_name(cell) and not words.is_title(cell) for cell in unknown)


def _matching(line: Line, pattern: regex.Pattern[str]) -> list[int]:
    return [column for column, cell in enumerate(line.cells[:_SEARCHED_COLUMNS]) if _says(cell, pattern)]


def _says(cell: str, pattern: regex.Pattern[str]) -> bool:
    return 0 < len(cell) <= 60 and bool(pattern.fullmatch(_key(cell)))


@lru_cache(maxsize=4096)
def _key(cell: str) -> str:
    """`1. 姓 名（必填）*` is 姓名, and `Full_Name` is fullname."""
    plain = unicodedata.normalize("NFKC", cell).casefold()
    return regex.sub(r"^\d+[.、]|(?<=.)[(【\[].*|[\W_]", "", plain)
