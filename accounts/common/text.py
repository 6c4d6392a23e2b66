"""Measuring what people type as a reader sees it."""

from typing import Final

import regex

_VISIBLE: Final = regex.compile(r"[^\p{Default_Ignorable_Code_Point}\p{Z}\p{M}\p{Cf}\N{BRAILLE PATTERN BLANK}]")


def is_visible(text: str) -> bool:
    return bool(_VISIBLE.search(text))


def length(text: str) -> int:
    """A family emoji is one."""
    return len(regex.findall(r"\X", text))


def printable_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
