from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.site.errors import Conflict, Refused
from engine.refusal import Refusal
from tables.wording import refusal_text


@contextmanager
def in_words() -> Iterator[None]:
    """Gives the engine's refusals their wording, in the caller's language."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(refusal.code, refusal_text(refusal)) from None


def not_playing() -> Conflict:
    return Conflict("not_playing", _("This table is not playing."))
