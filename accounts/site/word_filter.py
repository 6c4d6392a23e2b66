"""Refuses text that contains one of the blocked words in the site's settings."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

import regex
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from accounts.site import selectors

# Characters that could be inserted into a word and still leave it readable.
_FILLER: Final = regex.compile(r"[\s\p{P}\p{S}\p{M}\p{Default_Ignorable_Code_Point}]")
_INVISIBLE: Final = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")
_LATIN: Final = regex.compile(r"[\p{Latin}\d]")


def check(field: str, text: str) -> None:
    """Raises `InvalidField` if the text contains a blocked word."""
    if is_blocked(text):
        raise InvalidField(field, "blocked_word", _("That holds a word which this site does not allow."))


def is_blocked(text: str) -> bool:
    """Whether the text contains a blocked word, ignoring case, character width, and spaces or marks inside the word.

    In Latin letters, the end of one word followed by the start of the next does not count as a blocked word.
    """
    words, lengths = _parse_words(selectors.current_settings().blocked_words)
    if not words:
        return False
    folded = _folded(text)
    if any(part in words for _start, part in _substrings(_INVISIBLE.sub("", folded), lengths) if _FILLER.match(part)):
        return True
    positions = [position for position, letter in enumerate(folded) if not _FILLER.match(letter)]
    return any(
        part in words and _is_one_word(folded, positions[start], positions[start + len(part) - 1] + 1, part)
        for start, part in _substrings("".join(folded[position] for position in positions), lengths)
    )


def _is_one_word(text: str, start: int, end: int, word: str) -> bool:
    """False if the match `text[start:end]` has filler inside, and starts or ends in the middle of a Latin word."""
    if end - start == len(word):
        return True
    starts_mid_word = start > 0 and _LATIN.match(word[0]) and _LATIN.match(text[start - 1])
    ends_mid_word = _LATIN.match(word[-1]) and _LATIN.match(text[end : end + 1])
    return not (starts_mid_word or ends_mid_word)


def _substrings(text: str, lengths: frozenset[int]) -> Iterator[tuple[int, str]]:
    """Every substring of these lengths, with its start. Looking them up in a set is fast however long the list is."""
    return ((start, text[start : start + n]) for n in lengths for start in range(len(text) - n + 1))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1)
def _parse_words(listing: str) -> tuple[frozenset[str], frozenset[int]]:
    """Returns the blocked words and their lengths."""
    lines = map(_folded, listing.splitlines())
    # A blocked emoji consists only of filler, so it is kept whole.
    words = frozenset(_FILLER.sub("", line) or _INVISIBLE.sub("", line) for line in lines) - {""}
    return words, frozenset(map(len, words))
