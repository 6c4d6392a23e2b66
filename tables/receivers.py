from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from tables.live.table import LiveTable
from tables.services import rooms, seating
from tables.signals import table_changed
from tables.sockets import calls
from tables.sockets.base import group_of


@receiver(table_changed)
def _tell_sockets(live: LiveTable, **_: Any) -> None:
    """No view travels: each socket builds its own reader's snapshot."""
    layer: Any = get_channel_layer()
    step = msgspec.msgpack.encode(live.step) if live.step else None
    layer.group_send_now(
        group_of(live.table.id), {"type": "table.changed", "version": live.table.version, "step": step}
    )


@receiver(table_changed)
def _call_players(live: LiveTable, **_: Any) -> None:
    calls.call_players(live)


@receiver(table_changed)
def _report_who_waits(live: LiveTable, **_: Any) -> None:
    rooms.report_who_waits(live)


@receiver(post_save, sender=User)
def _show_new_name(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (update_fields is None or "display_name" in update_fields):
        seating.show_new_name(instance)
