"""Who is still around. It changes with every request and is cheap to lose, so it lives in the cache."""

from datetime import datetime, timedelta
from typing import Final

from django.core.cache import cache
from django.utils import timezone

from tables.models import Seat
from tables.services.live import LiveTable

_KEPT: Final = 6 * 3600
_MOST_PATIENCE: Final = timedelta(seconds=60)


def note(table_id: str, user_id: int) -> None:
    cache.set(f"seen:{table_id}:{user_id}", timezone.now(), _KEPT)


def vouch(table_id: str, user_id: int, socket: str, lasting: timedelta) -> None:
    """An open socket keeps its person present until its next heartbeat."""
    cache.set(f"socket:{table_id}:{user_id}", socket, lasting.total_seconds())


def stop_vouching(table_id: str, user_id: int, socket: str) -> None:
    note(table_id, user_id)
    if cache.get(f"socket:{table_id}:{user_id}") == socket:  # else a newer socket has taken over
        cache.delete(f"socket:{table_id}:{user_id}")


def last_seen(seat: Seat) -> datetime:
    if cache.get(f"socket:{seat.table_id}:{seat.user_id}"):
        return timezone.now()
    seen: datetime | None = cache.get(f"seen:{seat.table_id}:{seat.user_id}")
    # After a restart nobody has been seen, which does not mean that they have gone.
    return seen or cache.get_or_set("seen:since", timezone.now, None) or timezone.now()


def is_deserted(live: LiveTable) -> bool:
    """Whether each person has either left, or is on auto-play and has been silent for two turns or a minute."""
    silent_since = timezone.now() - min(timedelta(seconds=2 * live.table.clock), _MOST_PATIENCE)
    return all(seat.left or (seat.auto_play and last_seen(seat) < silent_since) for seat in live.people)
