"""Validating a username, which a person logs in with, and a display name, which others see."""

import unicodedata

import regex
from django.utils.translation import gettext as _

from accounts.common import text
from accounts.common.errors import InvalidField
from accounts.site import word_filter

_MIN_LENGTH = 2
MAX_LENGTH = 32
# The size of the column. One emoji counts as one character, but may take ten code points.
MAX_DISPLAY_CODE_POINTS = 160

_USERNAME = regex.compile(r"(?:[\p{L}\p{Nd}〇]\p{M}{0,3}|[_.@+-])+")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Control characters, characters that reorder or break the surrounding text, and five or more stacked accents.
_DISRUPTIVE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]|\p{M}{5}")


def normalize(username: str) -> str:
    return unicodedata.normalize("NFKC", username).strip()


def key_of(username: str) -> str:
    """The form in which usernames are compared. It ignores case, and full-width or half-width characters."""
    return normalize(normalize(username).casefold())


def clean_username(typed: str) -> str:
    username = normalize(typed)
    if not _MIN_LENGTH <= len(username) <= MAX_LENGTH:
        message = _("A username has %(least)d to %(most)d characters.") % {"least": _MIN_LENGTH, "most": MAX_LENGTH}
        raise InvalidField("username", "invalid_username", message)
    if not _USERNAME.fullmatch(username) or _INVISIBLE.search(username):
        message = _("A username may hold only Chinese characters, letters, digits and _ . - @ +, with no spaces.")
        raise InvalidField("username", "invalid_username", message)
    word_filter.check("username", username)
    return username


def clean_display_name(typed: str) -> str:
    """Returns an empty string if nothing was typed. The caller then chooses a default."""
    name = regex.sub(r"\p{Zs}+", " ", unicodedata.normalize("NFC", typed).strip())
    if len(name) > MAX_DISPLAY_CODE_POINTS or text.length(name) > MAX_LENGTH:
        message = _("A display name has at most %(most)d characters.") % {"most": MAX_LENGTH}
        raise InvalidField("display_name", "invalid_display_name", message)
    if _DISRUPTIVE.search(name):
        message = _("That display name holds a character that cannot be shown. Please type it again.")
        raise InvalidField("display_name", "invalid_display_name", message)
    if name and not text.is_visible(name):
        raise InvalidField("display_name", "invalid_display_name", _("A display name needs a visible character."))
    word_filter.check("display_name", name)
    return name
