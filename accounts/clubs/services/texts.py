"""The rules for what people type about a club."""

import regex
from django.utils.translation import gettext as _

from accounts import names
from accounts.site import words
from accounts.site.fields import InvalidField

_UNSHOWABLE = regex.compile(r"[[\p{Cc}\p{Cs}\p{Bidi_Control}]--[\n\t]]", regex.VERSION1)


def clean_club_name(typed: str) -> str:
    try:
        name = names.clean_display_name(typed)
    except InvalidField as refusal:
        if refusal.code == "blocked_word":
            raise InvalidField("name", refusal.code, refusal.message) from None
        name = ""
    if not name:
        message = _("A club’s name has 1 to %(most)d visible characters, on one line.") % {"most": names.MAX_LENGTH}
        raise InvalidField("name", "invalid_club_name", message)
    return name


def clean_text(field: str, typed: str, most: int) -> str:
    text = _UNSHOWABLE.sub("", typed).strip()
    if len(text) > most:
        message = _("Please keep it to %(most)d characters; this has %(count)d.") % {"most": most, "count": len(text)}
        raise InvalidField(field, "text_too_long", message)
    words.check(field, text)
    return text
