"""Where a name ends and the remark after it begins."""

from collections.abc import Iterable

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import words
from accounts.clubs.rosters.roster import Note, Row, note_on

_BREAK = regex.compile(
    r"(?<=[\p{L}\p{N}\p{So}\ufe0f.].{0,3})(?:"
    r" ?[，,、:：;；|] ?"
    r"| ?(?=[(（【\[])"
    r"|(?<![\p{Latin}.]) | (?!\p{Latin})"
    r"|(?<=\p{Han})(?:[-–—/／]+|(?=[+＋]|[0-9]{7}|[0-9]+[人位]))"
    r"|(?<=\p{Latin})(?:(?=[+＋][0-9])|[-–—/／]*(?=1[0-9]{10}))"
    # After capitalised words, a small letter starts a remark unless it starts a particle: Anna Lee comes late.
    r"|(?<=\p{Lu}\p{Ll}+) (?=\p{Ll})(?!(?:van|von|der|den|de|del|da|di|du|la|le|bin|al)\b)"
    r")"
)
_FORMULA = regex.compile(r"[=+\-@][!-~]*")
_UNIT = regex.compile(r".{1,8}[部组班科队室楼处院系厂]|\d{1,3}(?:[栋幢-]|号楼)[\d单元-]+")
_LONE_SURNAME = regex.compile(r"(\p{Han}|欧阳|司马|上官|诸葛) (\p{Han}{1,2})(?!\p{Han})")
_DECORATION = regex.compile(r"[\p{So}\p{Sk}\p{M}\u200d]+ ")
_LONGEST_LOOKED_AT = 300


def split_remark(text: str) -> tuple[str, str]:
    """`张伟（晚到）` is 张伟 and 晚到. `Anna Lee`, `=1+1` and `🌸 小美` are names and nothing more."""
    text = text[:_LONGEST_LOOKED_AT]
    spaced = _LONE_SURNAME.match(text)
    if spaced and words.is_chinese_name(spaced[1] + spaced[2]):
        text = text.replace(" ", "", 1)
    name, remark = _split(text)
    if _UNIT.fullmatch(name) and not words.is_chinese_name(name):  # 销售部 张伟, 3栋502 张伟
        person, rest = _split(remark)
        if words.is_chinese_name(person):
            return person, f"{name} {rest}".strip()
    return name, remark


def note_remarks(rows: Iterable[Row]) -> list[Note]:
    message = _("What follows the name was taken as a remark. If it is another person, give them a line: %(lines)s.")
    return note_on("remarks", message, ((row.line, f"{row.name} | {row.note}") for row in rows if row.note))


def _split(text: str) -> tuple[str, str]:
    opening = _FORMULA.match(text) or _DECORATION.match(text)
    found = _BREAK.search(text, opening.end() if opening else 1)
    if found is None:
        return text.rstrip("。") or text, ""
    remark = text[found.end() :].strip(" -–—")
    bracketed = regex.fullmatch(r"[(（【\[]([^()（）]*)[)）】\]]", remark)
    return text[: found.start()], bracketed[1] if bracketed else remark
