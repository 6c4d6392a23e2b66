"""Who is still connected. This changes with every request and is harmless to lose, so it is kept in the cache."""

import time
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from django.core.cache import cache
from django.utils import timezone

from tables.live.table import LiveTable
from tables.models import Seat, Table

_CACHE_SECONDS: Final = 6 * 3600
_LONGEST_SILENCE: Final = timedelta(seconds=60)
_POLL_GAP: Final = timedelta(seconds=60)  # the longest that a client with no socket goes between requests
_ONLINE_SECONDS: Final = 60

# When each user was last online. It is in memory, so that a move needs no round trip to the cache for it.
_online: dict[int, float] = {}


class Connection(NamedTuple):
    """One open socket or long-poll. `name` tells it from the same person's others."""

    table_id: str
    user_id: int
    name: str


def mark_online(user_id: int) -> None:
    """Counts the user as online for the next minute."""
    _online[user_id] = time.monotonic()


def online_user_ids() -> set[int]:
    """The users who had a socket open to this process, or sent it a request, in the last minute."""
    since, seen = time.monotonic() - _ONLINE_SECONDS, _online.copy()
    for user_id in [user_id for user_id, at in seen.items() if at < since]:
        del seen[user_id]
        _online.pop(user_id, None)
    return set(seen)


def mark_seen(table_id: str, user_id: int) -> None:
    """Records that the user is at this table now."""
    mark_online(user_id)
    cache.set(f"seen:{table_id}:{user_id}", timezone.now(), _CACHE_SECONDS)


def mark_on_site(user_ids: Collection[int], *, ago: timedelta = timedelta()) -> None:
    """Records that these users listen for calls, as every open page does, or that they had some time `ago`."""
    for user_id in user_ids:
        mark_online(user_id)
    cache.set_many(dict.fromkeys([f"heard:{user_id}" for user_id in user_ids], timezone.now() - ago), _CACHE_SECONDS)


def last_on_site_of(user_ids: Collection[int]) -> dict[int, datetime]:
    """When each user last listened for calls. It leaves out those for whom it is not known."""
    heard = cache.get_many([f"heard:{user_id}" for user_id in user_ids])
    return {user_id: heard[key] for user_id in user_ids if (key := f"heard:{user_id}") in heard}


def mark_listening(user_ids: Collection[int], duration: timedelta) -> None:
    """Records API clients that wait on their own socket for a table to start. They are present in all their rooms."""
    cache.set_many({f"listening:{user_id}": True for user_id in user_ids}, duration.total_seconds())


def mark_connected(connections: Collection[Connection], duration: timedelta) -> None:
    """Records open connections. Their users count as present for `duration`, which must outlast the next heartbeat."""
    for connection in connections:
        mark_online(connection.user_id)
    cache.set_many(
        {f"socket:{connection.table_id}:{connection.user_id}": connection.name for connection in connections},
        duration.total_seconds(),
    )


def mark_disconnected(connection: Connection, *, silent_for: timedelta = timedelta()) -> None:
    """Records a closed socket. If it was dropped because it went silent, its user was last seen before that."""
    mark_online(connection.user_id)
    now, who = timezone.now(), f"{connection.table_id}:{connection.user_id}"
    seen = now - silent_for
    cache.set(f"seen:{who}", max(seen, cache.get(f"seen:{who}", seen)), _CACHE_SECONDS)
    if cache.get(f"socket:{who}") == connection.name:  # otherwise a newer socket has replaced this one
        cache.delete(f"socket:{who}")
        cache.set(f"closed:{who}", now, _CACHE_SECONDS)


def mark_on_another_page(seat: Seat) -> None:
    """Records that a browser left the room's page, which may have been before the page's socket had opened."""
    if _closed_at(seat) is None:
        cache.set(f"closed:{seat.table_id}:{seat.user_id}", timezone.now(), _CACHE_SECONDS)


def last_seen(seat: Seat) -> datetime:
    """When the person in this seat was last at the table. With an open connection, that is now."""
    return last_seen_of([seat])[0]


def last_seen_of(seats: Collection[Seat]) -> list[datetime]:
    """`last_seen` for many seats at once, in their order."""
    people, now = [f"{seat.table_id}:{seat.user_id}" for seat in seats], timezone.now()
    connected = cache.get_many([f"socket:{who}" for who in people])
    seen = cache.get_many([f"seen:{who}" for who in people if f"socket:{who}" not in connected])
    times = [now if f"socket:{who}" in connected else seen.get(f"seen:{who}") for who in people]
    # A restart empties the cache. Count from the restart then, since the player may not have left.
    since = None if all(times) else cache.get_or_set("seen:since", now, None)
    return [at or since or now for at in times]


def is_in_room(seat: Seat, *, grace: timedelta = timedelta()) -> bool:
    """Someone whose socket has closed is gone after `grace`. Someone who polls is gone when they stop polling."""
    if cache.get(f"listening:{seat.user_id}"):
        return True
    if closed_at := _closed_at(seat):
        return timezone.now() - closed_at < grace
    return timezone.now() - last_seen(seat) < max(grace, _POLL_GAP)


def silence_limit(table: Table) -> timedelta:
    """How long someone on auto-play may be silent before they count as gone: two turns, and at most a minute."""
    return min(timedelta(seconds=2 * table.clock), _LONGEST_SILENCE)


def is_deserted(live: LiveTable) -> bool:
    """Whether every person has either left, or is on auto-play and has been silent for too long."""
    silent_since = timezone.now() - silence_limit(live.table)
    return all(seat.left or (seat.auto_play and last_seen(seat) < silent_since) for seat in live.people)


def _closed_at(seat: Seat) -> datetime | None:
    """When the person closed the table's page or socket, unless they have been seen at the table since."""
    closed_at: datetime | None = cache.get(f"closed:{seat.table_id}:{seat.user_id}")
    return closed_at if closed_at and closed_at >= last_seen(seat) else None
