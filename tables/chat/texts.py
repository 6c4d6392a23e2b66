"""The rules for what people type."""

import unicodedata
from typing import Final

import regex
from django.utils.translation import gettext as _

from accounts.site import characters
from accounts.site.fields import InvalidField

MAX_LENGTH: Final = 120
_MAX_CODE_POINTS: Final = 5 * MAX_LENGTH

_SPACE = regex.compile(r"\s+")
_DISRUPTIVE = regex.compile(r"[[\p{Cc}\p{Cs}\p{Bidi_Control}]--\s]", regex.VERSION1)
_TOWER_OF_ACCENTS = regex.compile(r"((?:\p{M}\p{Cf}*){3})[\p{M}\p{Cf}]*\p{M}")


def clean(typed: str) -> str:
    """One line, with nothing that could reorder or overdraw what is around it. Markup is left as typed."""
    if len(typed) > _MAX_CODE_POINTS:
        raise _too_long()
    text = _SPACE.sub(" ", _DISRUPTIVE.sub("", typed)).strip()
    text = _TOWER_OF_ACCENTS.sub(r"\1", unicodedata.normalize("NFC", text))
    if characters.length(text) > MAX_LENGTH:
        raise _too_long()
    if not characters.is_visible(text):
        raise InvalidField("text", "empty_text", _("Write something to send."))
    return text


def _too_long() -> InvalidField:
    return InvalidField("text", "text_too_long", _("A message has at most %(most)d characters.") % {"most": MAX_LENGTH})
