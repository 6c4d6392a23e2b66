"""The limit on one account's sockets and long-polls in this process.

The oldest makes room for the newest, so that those which a dead phone left behind never keep its owner out.
"""

from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.site import bounds
from accounts.site.errors import Throttled

Displace = Callable[[], None]

_by_user: dict[int, list[Displace]] = {}


class Displaced(Throttled):
    def __init__(self) -> None:
        message = _("This account has too many connections, so the oldest is closed.")
        super().__init__("too_many_sockets", message, seconds=5)


def enter(user_id: int, displace: Displace) -> None:
    """`displace` is called if this connection must make room."""
    own = _by_user.setdefault(user_id, [])
    own.append(displace)
    if len(own) > bounds.SOCKETS_PER_ACCOUNT:
        own.pop(0)()


def leave(user_id: int, displace: Displace) -> None:
    own = _by_user.get(user_id, [])
    if displace in own:
        own.remove(displace)
        if not own:
            del _by_user[user_id]
