"""A table from codes to translatable text."""

from collections.abc import Mapping
from typing import TypeAlias

from django_stubs_ext import StrOrPromise

Glossary: TypeAlias = Mapping[str, StrOrPromise]


def look_up(glossary: Glossary, code: str) -> str:
    return str(glossary[code]) if code in glossary else spell_out(code)


def spell_out(code: str) -> str:
    """The stand-in for missing wording: `payouts.far_down` reads "Payouts far down"."""
    return code.replace("_", " ").replace(".", " ").capitalize()
