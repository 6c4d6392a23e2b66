"""The one way to say something, whichever door it came through."""

from datetime import timedelta
from math import ceil
from typing import Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions.standing import lock_active
from accounts.site import words as word_filter
from accounts.site.errors import Refused, Throttled
from accounts.site.fields import InvalidField
from accounts.site.transactions import writing
from tables.chat import texts
from tables.chat.models import Line
from tables.chat.places import Place
from tables.chat.presets import PRESETS
from tables.chat.signals import line_said

# The most lines from one account in each span. They are counted in the database, which all processes share.
_LIMITS: Final = {timedelta(seconds=10): 5, timedelta(minutes=1): 20}


def say(place: Place, *, preset: str | None = None, text: str | None = None, request_id: str = "") -> Line:
    """The same words with the same `request_id` are stored once, so a client may retry."""
    if ban := place.ban_on_speaking():
        raise ban
    words = _words(place, preset, text)
    with writing():
        lock_active(place.user)  # also so that lines sent at once all count
        if request_id and (earlier := place.lines.filter(author=place.user, request_id=request_id, **words).first()):
            return earlier
        _check_pace(place.user)
        place.lock()
        line = Line.objects.create(
            table_id=place.table_id,
            club_id=place.club_id,
            author=place.user,
            seat=place.seat,
            request_id=request_id,
            **words,
        )
    transaction.on_commit(lambda: line_said.send_robust(Line, line=line))
    return line


def _words(place: Place, preset: str | None, text: str | None) -> dict[str, str]:
    if (preset is None) == (text is None):
        raise Refused("preset_or_text", _("Send either “preset” or “text”."))
    if text is not None:
        if ban := place.ban_on_typing():
            raise ban
        text = texts.clean(text)
        word_filter.check("text", text)
        return {"text": text}
    if preset not in PRESETS:
        raise InvalidField("preset", "unknown_preset", _("There is no such phrase or emoji."))
    return {"preset": preset}


def _check_pace(user: User) -> None:
    now = timezone.now()
    recent = Line.objects.filter(author=user, said_at__gt=now - max(_LIMITS)).order_by("-said_at")
    times = list(recent.values_list("said_at", flat=True))
    opens_at = max((times[most - 1] + span for span, most in _LIMITS.items() if len(times) >= most), default=now)
    if opens_at > now:
        seconds = ceil((opens_at - now).total_seconds())
        message = _("You are sending too fast. Try again in %(seconds)d s.") % {"seconds": seconds}
        raise Throttled("chat_too_fast", message, seconds)
