"""Sending a chat message, entering a private room's chat, and muting."""

import unicodedata
from datetime import timedelta
from math import ceil
from typing import Final

import regex
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.common.errors import InvalidField, Refused, Throttled
from accounts.common.text import is_visible, length
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.sanctions.services import lock_active
from accounts.site import word_filter
from tables.chat.models import Line, Mute
from tables.chat.selectors import Place
from tables.chat.wording import PRESETS
from tables.models import Seat
from tables.selectors import table_with_code
from tables.services.access import add_visitor

MAX_LENGTH: Final = 120
_MAX_CODE_POINTS: Final = 5 * MAX_LENGTH

_SPACE = regex.compile(r"\s+")
_CONTROL_CHARACTERS = regex.compile(r"[[\p{Cc}\p{Cs}\p{Bidi_Control}]--\s]", regex.VERSION1)
_STACKED_ACCENTS = regex.compile(r"((?:\p{M}\p{Cf}*){3})[\p{M}\p{Cf}]*\p{M}")

# How many lines one account may send in each period. We count rows, so the limit holds across processes.
_RATE_LIMITS: Final = {timedelta(seconds=10): 5, timedelta(minutes=1): 20}

line_said = Signal()  # sent after the commit, with the argument `line`


def say(place: Place, *, preset: str | None = None, text: str | None = None, request_id: str = "") -> Line:
    """Stores a message from the API or a socket.

    A repeat with the same `request_id` and content returns the earlier line, so a client may retry.
    """
    if refusal := place.refusal_to_send():
        raise refusal
    content = _validated_content(place, preset, text)
    with write_transaction():
        lock_active(place.user)  # this lock also makes the rate limit count concurrent requests
        if request_id and (earlier := place.lines.filter(author=place.user, request_id=request_id, **content).first()):
            return earlier
        _check_rate_limit(place.user)
        _lock_chat(place)
        line = Line.objects.create(
            table_id=place.table_id,
            club_id=place.club_id,
            author=place.user,
            seat=place.seat,
            request_id=request_id,
            **content,
        )
    transaction.on_commit(lambda: line_said.send_robust(Line, line=line))
    return line


def enter_by_code(request: HttpRequest, place: Place, code: str) -> None:
    """Admits a friend who opened the room's link too late for it to count as an invitation."""
    table = table_with_code(request, code)
    if table.id != place.table_id:
        raise InvalidField("code", "invalid_room_code", _("That is the code of another room."))
    add_visitor(table, place.user)


def set_mute(user: User, table_id: str | None, *, on: bool) -> None:
    """Mutes or unmutes one table for the user, or all chat if `table_id` is None."""
    with write_transaction():
        lock_active(user)
        if on:
            Mute.objects.get_or_create(user=user, table_id=table_id)
        else:
            Mute.objects.filter(user=user, table=table_id).delete()


def _validated_content(place: Place, preset: str | None, text: str | None) -> dict[str, str]:
    if (preset is None) == (text is None):
        raise Refused("preset_or_text", _("Send either “preset” or “text”."))
    if text is not None:
        if refusal := place.refusal_to_type():
            raise refusal
        text = _clean_text(text)
        word_filter.check("text", text)
        return {"text": text}
    if preset not in PRESETS:
        raise InvalidField("preset", "unknown_preset", _("There is no such phrase or emoji."))
    return {"preset": preset}


def _clean_text(typed: str) -> str:
    """Returns the text on one line, without characters that could reorder or cover the text around it.

    Markup is kept as it was typed: pages show it as plain text.
    """
    if len(typed) > _MAX_CODE_POINTS:
        raise _too_long()
    text = _SPACE.sub(" ", _CONTROL_CHARACTERS.sub("", typed)).strip()
    text = _STACKED_ACCENTS.sub(r"\1", unicodedata.normalize("NFC", text))
    if length(text) > MAX_LENGTH:
        raise _too_long()
    if not is_visible(text):
        raise InvalidField("text", "empty_text", _("Write something to send."))
    return text


def _too_long() -> InvalidField:
    return InvalidField("text", "text_too_long", _("A message has at most %(most)d characters.") % {"most": MAX_LENGTH})


def _check_rate_limit(user: User) -> None:
    now = timezone.now()
    recent = Line.objects.filter(author=user, said_at__gt=now - max(_RATE_LIMITS)).order_by("-said_at")
    times = list(recent.values_list("said_at", flat=True))
    opens_at = max((times[most - 1] + span for span, most in _RATE_LIMITS.items() if len(times) >= most), default=now)
    if opens_at > now:
        seconds = ceil((opens_at - now).total_seconds())
        message = _("You are sending too fast. Try again in %(seconds)d s.") % {"seconds": seconds}
        raise Throttled("chat_too_fast", message, seconds)


def _lock_chat(place: Place) -> None:
    """Makes line ids rise in commit order, so that a client that asks for the lines after an id misses none."""
    # Lock a table's first seat instead of the table's row, which every move needs.
    first_seat, club = Seat.objects.filter(table=place.table_id, number=0), Club.objects.filter(pk=place.club_id)
    (first_seat if place.table_id else club).select_for_update(no_key=True).get()
