"""Files that people upload in good faith and that cannot be read. Each refusal says what to do instead."""

import re

from django.utils.translation import gettext as _

from accounts.clubs.rosters.roster import Unreadable

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|BM....\0\0\0\0", re.DOTALL)
_DOCUMENT = re.compile(rb"%PDF-|\{\\rtf|Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|\x7fELF|MZ\x90|SQLite format")
_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!doctype|html|table|meta|head|body|svg)\b|MIME-Version:)", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*["{\[])')


def refuse_binary(data: bytes) -> None:
    if data.startswith(_OLD_OFFICE):
        message = _(
            "This is an old Office file (.xls, .et or .doc), or a workbook with a password. "
            "In Excel or WPS, save it as .xlsx without a password, or copy the names and paste them."
        )
        raise Unreadable("old_workbook", message)
    if _PICTURE.match(data):
        raise Unreadable("not_a_roster", _("Names cannot be read from a picture. Copy the text and paste it instead."))
    if _DOCUMENT.match(data):
        raise other_document()


def refuse_markup(text: str) -> None:
    """Many systems export a web page under the name .xls."""
    if _MARKUP.match(text) or _JSON.match(text):
        raise other_document()


def other_document() -> Unreadable:
    message = _("This kind of file cannot be read. Open it and save it as .xlsx or .csv, or paste the names.")
    return Unreadable("not_a_roster", message)
