"""The word filter. Its list is one of the site's settings."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

import regex
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from accounts.site import selectors

# What could be slipped into a word while leaving it readable.
_FILLER: Final = regex.compile(r"[\s\p{P}\p{S}\p{M}\p{Default_Ignorable_Code_Point}]")
_INVISIBLE: Final = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")
_SPELLED: Final = regex.compile(r"[\p{Latin}\d]")


def check(field: str, text: str) -> None:
    """Raises `InvalidField` if the text holds a blocked word."""
    if is_blocked(text):
        raise InvalidField(field, "blocked_word", _("That holds a word which this site does not allow."))


def is_blocked(text: str) -> bool:
    """Whatever its case or width, and whatever spaces or marks are put inside it.

    A word in Latin letters may be split up too, but is not made from the end of one word and the start of the next.
    """
    words, lengths = _parsed(selectors.current_settings().blocked_words)
    if not words:
        return False
    folded = _folded(text)
    if any(piece in words for _start, piece in _pieces(_INVISIBLE.sub("", folded), lengths) if _FILLER.match(piece)):
        return True
    places = [place for place, letter in enumerate(folded) if not _FILLER.match(letter)]
    return any(
        piece in words and _reads_as_one(folded, places[start], places[start + len(piece) - 1] + 1, piece)
        for start, piece in _pieces("".join(folded[place] for place in places), lengths)
    )


def _reads_as_one(text: str, start: int, end: int, word: str) -> bool:
    if end - start == len(word):
        return True
    cuts_in = start > 0 and _SPELLED.match(word[0]) and _SPELLED.match(text[start - 1])
    cuts_out = _SPELLED.match(word[-1]) and _SPELLED.match(text[end : end + 1])
    return not (cuts_in or cuts_out)


def _pieces(text: str, lengths: frozenset[int]) -> Iterator[tuple[int, str]]:
    """Looking each up in a set costs the same however long the list is."""
    return ((start, text[start : start + n]) for n in lengths for start in range(len(text) - n + 1))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1)
def _parsed(listing: str) -> tuple[frozenset[str], frozenset[int]]:
    lines = map(_folded, listing.splitlines())
    # An emoji is all filler, and is kept as it is.
    words = frozenset(_FILLER.sub("", line) or _INVISIBLE.sub("", line) for line in lines) - {""}
    return words, frozenset(map(len, words))
