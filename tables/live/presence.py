"""Who is still around. It changes with every request and is cheap to lose, so it lives in the cache."""

import threading
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from cachetools import TTLCache
from django.core.cache import cache
from django.utils import timezone

from tables.live.table import LiveTable
from tables.models import Seat, Table

_KEPT: Final = 6 * 3600
_MOST_PATIENCE: Final = timedelta(seconds=60)
_POLL_GAP: Final = timedelta(seconds=60)  # the longest that a client with no socket goes between requests
_ONLINE_SECONDS: Final = 60

# Kept in this process, so that being counted costs a move nothing.
_heard: TTLCache[int, None] = TTLCache(maxsize=30_000, ttl=_ONLINE_SECONDS)
_heard_lock = threading.Lock()


class Link(NamedTuple):
    """An open socket."""

    table_id: str
    user_id: int
    name: str


def hear(user_id: int) -> None:
    with _heard_lock:
        _heard[user_id] = None


def heard_lately() -> set[int]:
    """Who has had a socket open to this process, or sent it a request, in the last minute."""
    with _heard_lock:
        return set(_heard)


def note(table_id: str, user_id: int) -> datetime:
    hear(user_id)
    now = timezone.now()
    cache.set(f"seen:{table_id}:{user_id}", now, _KEPT)
    return now


def note_on_site(user_ids: Collection[int]) -> None:
    """They have a page open, or their own socket."""
    for user_id in user_ids:
        hear(user_id)
    cache.set_many({f"heard:{user_id}": timezone.now() for user_id in user_ids}, _KEPT)


def last_heard(user_id: int) -> datetime | None:
    heard: datetime | None = cache.get(f"heard:{user_id}")
    return heard


def note_listening(user_ids: Collection[int], lasting: timedelta) -> None:
    """An API client that waits on its own socket for a table to start is present in all its rooms."""
    cache.set_many({f"listening:{user_id}": True for user_id in user_ids}, lasting.total_seconds())


def vouch(links: Collection[Link], lasting: timedelta) -> None:
    """An open socket keeps its person present until its next heartbeat."""
    for link in links:
        hear(link.user_id)
    cache.set_many({f"socket:{link.table_id}:{link.user_id}": link.name for link in links}, lasting.total_seconds())


def stop_vouching(link: Link) -> None:
    now = note(link.table_id, link.user_id)
    key = f"socket:{link.table_id}:{link.user_id}"
    if cache.get(key) == link.name:  # else a newer socket has taken over
        cache.delete(key)
        cache.set(f"closed:{link.table_id}:{link.user_id}", now, _KEPT)


def last_seen(seat: Seat) -> datetime:
    if cache.get(f"socket:{seat.table_id}:{seat.user_id}"):
        return timezone.now()
    seen: datetime | None = cache.get(f"seen:{seat.table_id}:{seat.user_id}")
    # After a restart nobody has been seen, which does not mean that they have gone.
    return seen or cache.get_or_set("seen:since", timezone.now, None) or timezone.now()


def is_in_room(seat: Seat, *, grace: timedelta = timedelta()) -> bool:
    """Someone whose socket has closed is gone after `grace`. Someone who polls is gone when they stop."""
    if cache.get(f"listening:{seat.user_id}"):
        return True
    seen = last_seen(seat)
    has_closed = cache.get(f"closed:{seat.table_id}:{seat.user_id}") == seen
    return timezone.now() - seen < (grace if has_closed else max(grace, _POLL_GAP))


def patience(table: Table) -> timedelta:
    """How long someone on auto-play may be silent before they count as gone: two turns, or at most a minute."""
    return min(timedelta(seconds=2 * table.clock), _MOST_PATIENCE)


def is_deserted(live: LiveTable) -> bool:
    """Whether each person has either left, or is on auto-play and has been silent too long."""
    silent_since = timezone.now() - patience(live.table)
    return all(seat.left or (seat.auto_play and last_seen(seat) < silent_since) for seat in live.people)
