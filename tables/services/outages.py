"""Nobody loses on time to an outage.

Each web process keeps a pulse while it can reach the database and the cache. A turn times out only if the pulse
lasted until its deadline, and after a gap in the pulse every open turn gets its whole time again.
"""

import logging
from datetime import datetime, timedelta
from typing import Final

from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from accounts.site.transactions import writing
from tables.models import Pulse, Table
from tables.services.changes import change
from tables.services.live import Damaged, LiveTable

PULSE: Final = timedelta(seconds=0.5)
_LONGEST_GAP: Final = 4 * PULSE

_logger = logging.getLogger(__name__)


def beat() -> None:
    cache.get("pulse")  # raises while Redis is down, when no move can be announced
    # The pulse bears the time of this look, so that a stall before it is written still shows as a gap.
    last, now = _last_pulse(), timezone.now()
    if last and now - last > _LONGEST_GAP:
        give_time_back()
        now = timezone.now()
    with writing():
        if not Pulse.objects.update(at=now):
            Pulse.objects.get_or_create(pk=1, defaults={"at": now})


def was_up_until(moment: datetime) -> bool:
    last = _last_pulse()
    return last is None or last >= moment - 2 * PULSE


def give_time_back() -> None:
    def edit(live: LiveTable) -> None:
        if deadline := live.table.deadline:
            live.table.deadline = max(deadline, timezone.now() + timedelta(seconds=live.table.clock))

    on_the_clock = Table.objects.filter(status=Table.Status.PLAYING, paused=False, deadline__isnull=False)
    for table_id in list(on_the_clock.values_list("id", flat=True)):
        try:
            change(table_id, edit)
        except (DatabaseError, InterfaceError):
            raise
        except Damaged:
            continue  # it has been reported
        except Exception as error:  # one table must not keep the others waiting
            _logger.error("Table %s was not given its time back: %s", table_id, type(error).__name__)


def _last_pulse() -> datetime | None:
    return Pulse.objects.values_list("at", flat=True).first()
