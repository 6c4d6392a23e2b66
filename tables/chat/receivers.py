"""Pushes each new chat line to the table's sockets, and exports and erases a user's chat."""

from typing import Any

from channels.layers import get_channel_layer
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.chat.api.serializers import show_line
from tables.chat.models import Line, Mute
from tables.chat.services import line_said
from tables.models import Visitor
from tables.sockets.hub import group_of


@receiver(line_said)
def _notify_sockets(line: Line, **_: Any) -> None:
    """Sends only the line's id: each process checks who may read it. A club's lobby has no sockets; it is polled."""
    if line.table_id:
        layer: Any = get_channel_layer()
        layer.group_send_now(group_of(line.table_id), {"type": "line.said", "line": line.pk})


@receiver(account_exporting)
def _export_chat(user: User, **_: Any) -> dict[str, Any]:
    """Exports the user's own lines and settings. It leaves out what others said."""
    lines = Line.objects.filter(author=user).select_related("author").order_by("pk")
    return {
        "chat": [{**show_line(line), "table": line.table_id, "club": line.club_id} for line in lines],
        "chat_mutes": list(Mute.objects.filter(user=user).order_by("pk").values("table")),
        "rooms_visited": list(Visitor.objects.filter(user=user).order_by("pk").values("table")),
    }


@receiver(account_erasing)
def _erase_chat(user: User, **_: Any) -> None:
    Line.objects.filter(author=user).delete()
    Mute.objects.filter(user=user).delete()
    Visitor.objects.filter(user=user).delete()
