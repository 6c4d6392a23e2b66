"""Several people in the place of one: 张伟/王芳, or @小猪 @Anna."""

from dataclasses import replace

import regex
from django.utils.translation import gettext as _

from accounts.clubs.rosters import places, words
from accounts.clubs.rosters.remarks import split_remark
from accounts.clubs.rosters.roster import MAX_LINES, Note, Row, note_on, too_many_rows

# Not a space or a comma, after which 马上到 or 周五来 is a likelier thing than a second name.
_JOINT = regex.compile(r" ?[/／、&＆+＋] ?| and |(?<=\p{Han}{2})[和与](?=[\p{Han}@]{2})")
_FULL_NAME = regex.compile(r"\p{Lu}\p{Ll}+(?:[ -]\p{Lu}\p{Ll}+)+")


def taken_apart(rows: list[Row]) -> tuple[list[Row], list[Note]]:
    """A row for each person. Where it is not sure that each part is one, the row stays whole."""
    parted: list[Row] = []
    cited = []
    for row in rows:
        people = _people_in(row.name)
        parted += [replace(row, name=name, note=f"{remark} {row.note}".strip()) for name, remark in people] or [row]
        if people:
            cited.append((row.line, row.name))
        if len(parted) > MAX_LINES:
            raise too_many_rows()
    message = _("Several names share a line, and each was taken as a person: %(lines)s.")
    return parted, note_on("several_on_a_line", message, cited)


def _people_in(text: str) -> list[tuple[str, str]]:
    """Each with their remark."""
    if words.is_mentions(text):
        return _split_remarks([part.rstrip(" ,，、;；/") for part in regex.split("[@＠]", text)])
    parts = _JOINT.split(text)
    people = _split_remarks(parts) if len(parts) > 1 else []
    names = [name for name, _remark in people]
    # One of each, as in 张伟/Zhang Wei, may well be one person.
    is_sure = all(map(words.is_chinese_name, names)) or all(map(_FULL_NAME.fullmatch, names))
    return people if len(people) > 1 and is_sure and not any(map(places.is_place, names)) else []


def _split_remarks(parts: list[str]) -> list[tuple[str, str]]:
    if len(parts) > MAX_LINES:
        raise too_many_rows()
    return [split_remark(entry) for entry in map(words.tidy, parts) if entry and not words.is_everybody(entry)]
