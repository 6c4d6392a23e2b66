"""Closing a person's sockets, in whichever process they are open.

The database says which must close. A message only tells each process to look now and not at its next patrol.
"""

from typing import Any, Final

from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import F

from accounts.models import User

GROUP: Final = "credentials"


def close_sockets(user: User) -> None:
    """All that are open now. New ones can be opened, unless `is_active` is false."""
    User.objects.filter(pk=user.pk).update(socket_epoch=F("socket_epoch") + 1)
    user.refresh_from_db(fields=["socket_epoch"])
    review_sockets(user.pk)


def review_sockets(user_id: int) -> None:
    """After the commit, closes those whose token, session or account has ended."""
    layer: Any = get_channel_layer()
    transaction.on_commit(lambda: layer.group_send_now(GROUP, {"type": "review", "user": user_id}), robust=True)
