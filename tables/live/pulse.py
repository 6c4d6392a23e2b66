"""Up to when the site has heard its players. A turn may time out only if that is later than its deadline.

Each web process has a `Pulse` row, which it updates while it can reach the database and the cache. Its recent `lag` is
in the cache beside it.
"""

import secrets
from datetime import datetime, timedelta
from typing import Final

from django.core.cache import cache
from django.db import connection

from accounts.common.transactions import write_transaction
from tables.live import lag
from tables.models import Pulse

EVERY: Final = timedelta(seconds=0.5)
_GONE_AFTER: Final = timedelta(seconds=10)  # a process that is this far behind the others is not waited for

_own_id: Final = secrets.randbits(62)


def report_lag() -> None:
    """It raises while Redis is down, when players cannot be sent any move."""
    cache.set(f"lag:{_own_id}", lag.peaks(), 2 * _GONE_AFTER.total_seconds())


def store(at: datetime, *, after_outage: bool) -> None:
    with write_transaction(), connection.cursor() as cursor:
        # By hand, because this is most of what an idle site does.
        values = [connection.ops.adapt_datetimefield_value(at), _own_id]
        cursor.execute("UPDATE tables_pulse SET at = %s WHERE id = %s", values)
        if not cursor.rowcount:
            # A row from the future, left by a clock that was wrong, would vouch for every deadline until then.
            Pulse.objects.exclude(at__range=(at - _GONE_AFTER, at + _GONE_AFTER)).delete()
            Pulse.objects.create(pk=_own_id, at=at)
        if after_outage:
            Pulse.objects.exclude(pk=_own_id).delete()


def latest() -> datetime | None:
    """The last time at which any web process was up."""
    return max(_of_running_processes().values(), default=None)


def heard_until(now: datetime) -> datetime:
    """The last time at which every web process was up."""
    return min(_of_running_processes().values(), default=now)


def has_heard_turn(began: datetime, deadline: datetime) -> bool:
    """Whether the turn's player has had all their time, and any move that they made in it has been handled.

    Our worst lag counts twice: the player may have seen the turn that late, and their move may wait that long.
    """
    for pk, at in _of_running_processes().items():
        worst = lag.worst_since(cache.get(f"lag:{pk}", []), began.timestamp())
        if at < deadline + timedelta(seconds=2 * worst):
            return False
    return True


def _of_running_processes() -> dict[int, datetime]:
    times = {row.pk: row.at for row in Pulse.objects.raw("SELECT id, at FROM tables_pulse")}
    return {pk: at for pk, at in times.items() if at > max(times.values()) - _GONE_AFTER}
