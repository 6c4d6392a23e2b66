from collections.abc import Iterator
from contextlib import contextmanager

from accounts.site.errors import Refused
from engine.refusal import Refusal
from tables.wording import refusal_text


@contextmanager
def in_words() -> Iterator[None]:
    """Gives the engine's refusals their wording, in the caller's language."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(refusal.code, refusal_text(refusal)) from None
