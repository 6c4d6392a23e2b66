"""Finding a table."""

import unicodedata
from datetime import timedelta
from typing import Final

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.site.fields import InvalidField
from accounts.site.guessing import guessing
from tables.models import Seat, Table
from tables.services import presence

_LISTED: Final = 30
_AWAY: Final = timedelta(minutes=10)


def open_tables() -> list[Table]:
    """Public tables with a free seat, newest first. One whose people have long been away is no use to a stranger."""
    waiting = Table.objects.filter(status=Table.Status.WAITING, visibility=Table.Visibility.PUBLIC)
    newest = waiting.order_by("-created_at").select_related("host").prefetch_related("seats")
    return [table for table in newest[: 4 * _LISTED] if _is_inviting(list(table.seats.all()))][:_LISTED]


def look_up(request: HttpRequest, typed: str) -> Table:
    """`_table_with_code`, for a code that may be a guess."""
    with guessing(request, "room_code"):
        return _table_with_code(typed)


def _table_with_code(typed: str) -> Table:
    code = "".join(unicodedata.normalize("NFKC", typed).split())
    table = Table.objects.filter(code=code).first() if code.isdecimal() else None
    if table is None:
        raise InvalidField("code", "invalid_room_code", _("No open room has that code."))
    return table


def _is_inviting(seats: list[Seat]) -> bool:
    recently = timezone.now() - _AWAY
    attended = any(seat.user_id and presence.last_seen(seat) > recently for seat in seats)
    return attended and any(seat.is_free for seat in seats)
