"""Measuring and cleaning typed text as a reader would see it."""

from typing import Final

import regex

_VISIBLE: Final = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Z}\p{M}\p{Cf}\N{BRAILLE PATTERN BLANK}]")


def is_visible(text: str) -> bool:
    return bool(_VISIBLE.search(text))


def length(text: str) -> int:
    """Counts the characters that a reader sees. An emoji made of several code points counts as one."""
    return len(regex.findall(r"\X", text))


def printable_line(text: str) -> str:
    """Collapses whitespace and line breaks into single spaces, and removes unprintable characters."""
    return "".join(filter(str.isprintable, " ".join(text.split())))
