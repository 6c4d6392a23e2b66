"""The last look at each row, whatever it was read from."""

from collections import Counter
from dataclasses import replace

import regex
from django.utils.translation import gettext as _

from accounts import names
from accounts.clubs.rosters import words
from accounts.clubs.rosters.roster import MAX_ROWS, Note, Roster, Row, no_names, note_on, too_many_rows
from accounts.site.fields import InvalidField

_MAX_NOTE_LENGTH = 60
# The two ways in which an export keeps Excel from taking text for a number or a formula.
_GUARDED = regex.compile(r"""="(?<text>.*)"|'(?<text>[=+\-@0-9].*)""")
_SHEET_ERROR = regex.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!)")
_NUMBER_OR_FORMULA = regex.compile(r"=.+|[+\-@][!-~]+|[\d .,:/+\-]+(?:E\+\d+)?")
_LOST_CHARACTER = regex.compile(r"\p{Han}\?|\?\p{Han}|^\?+$")
_JOINED = regex.compile(r"\p{L} ?[/／、&＆+＋] ?\p{L}")
_PHONE = regex.compile(r"(?<!\d)(?:86)?1[3-9]\d[ -]?\d{4}[ -]?(\d{4})(?!\d)")
_LONG_NUMBER = regex.compile(r"\d{5,}(\d{3}[\dXx])")


def check(roster: Roster) -> Roster:
    if len(roster.rows) > MAX_ROWS:
        raise too_many_rows()
    rows, unfit = [], []
    for row in roster.rows:
        if name := _display_name(row.name):
            rows.append(_with_numbers_hidden(replace(row, name=name)))
        else:
            unfit.append((row.line, row.name))
    if len(rows) < len(unfit) or not rows:
        raise no_names()
    message = _("Left out, as the name is over 32 characters long or cannot be read: %(lines)s.")
    return replace(roster, rows=rows, notes=roster.notes + note_on("unfit_name", message, unfit) + _doubts(rows))


def _display_name(typed: str) -> str:
    """Empty if it cannot be one."""
    if len(typed) > names.MAX_DISPLAY_CODE_POINTS or "\ufffd" in typed or _SHEET_ERROR.fullmatch(typed):
        return ""
    guarded = _GUARDED.fullmatch(typed)
    try:
        return names.clean_display_name(guarded["text"] if guarded else typed)
    except InvalidField:
        return ""


def _with_numbers_hidden(row: Row) -> Row:
    """A note is printed on a slip, so it keeps only the end of a phone or identity number."""
    note = row.note[: 20 * _MAX_NOTE_LENGTH]
    phone = _PHONE.search(note)
    identifiers = {**row.identifiers, "phone": phone[1]} if phone else row.identifiers
    hidden = _LONG_NUMBER.sub(r"…\1", _PHONE.sub(r"…\1", note))
    return replace(row, note=hidden[:_MAX_NOTE_LENGTH], identifiers=identifiers)


def _doubts(rows: list[Row]) -> list[Note]:
    keys = [words.name_key(row.name) for row in rows]
    counts = Counter(keys)
    cited = [(row.line, row.name) for row in rows]
    return [
        *note_on(
            "same_name",
            _("These share a name, and count as different people. Delete a line if it is a repeat: %(lines)s."),
            (line for line, key in zip(cited, keys, strict=True) if counts[key] > 1),
        ),
        *note_on(
            "odd_name",
            _("These look like numbers or formulas, and were kept as text: %(lines)s."),
            (line for line in cited if _NUMBER_OR_FORMULA.fullmatch(line[1])),
        ),
        *note_on(
            "maybe_several",
            _("Each of these was taken as one person. If it is several, give each a line: %(lines)s."),
            (line for line in cited if _JOINED.search(line[1]) and not _NUMBER_OR_FORMULA.fullmatch(line[1])),
        ),
        *note_on(
            "lost_character",
            _("A ? may stand for a rare character that was lost on saving. Saving as .xlsx keeps it: %(lines)s."),
            (line for line in cited if _LOST_CHARACTER.search(line[1])),
        ),
    ]
