"""What tells a cache that a tournament has changed."""

import threading
from typing import Final, NamedTuple

from cachetools import TLRUCache
from django.db.models import Count, F, FilteredRelation, Max, Q, Subquery, Sum

from tournaments.models import Entry, Tournament

_MOST_WITHOUT_LAG: Final = 100  # entrants
_ENTRANTS_PER_SECOND_OF_LAG: Final = 300
_MAX_LAG_SECONDS: Final = 10


class Stamp(NamedTuple):
    """A cache key. A finished hand changes it, although that does not change the tournament's `version`."""

    tournament_id: str
    version: int
    hands_played: int | None  # in the latest round
    tables_finished: int
    entrants: int


def _end_of_lag(_key: object, stamp: Stamp, now: float) -> float:
    return now + min(stamp.entrants / _ENTRANTS_PER_SECOND_OF_LAG, _MAX_LAG_SECONDS)


_recent: TLRUCache[str, Stamp] = TLRUCache(maxsize=256, ttu=_end_of_lag)
_recent_lock = threading.Lock()


def stamp_of(tournament: Tournament) -> Stamp:
    """Returns the tournament's stamp, in one query at most.

    A large tournament changes many times a second, and its pages are slow to build. So its stamp is kept for a few
    seconds, unless the stage changes: a ruling, a new round or the end shows at once.
    """
    key = repr(tournament.stage)
    with _recent_lock:
        stamp = _recent.get(key)
    if stamp is None:
        stamp = _stored_stamp(tournament.id)
        if stamp.entrants > _MOST_WITHOUT_LAG:
            with _recent_lock:
                stamp = _recent.setdefault(key, stamp)
    return stamp


def _stored_stamp(tournament_id: str) -> Stamp:
    entrants = Entry.objects.filter(tournament=tournament_id).values("tournament").annotate(count=Count("pk"))
    latest = FilteredRelation("rounds", condition=Q(rounds__number=F("round_number")))
    figures = (
        Tournament.objects.filter(id=tournament_id)
        .alias(latest=latest)
        .aggregate(
            stored_version=Max("version"),
            played=Sum("latest__tables__table__hands_played"),
            finished=Count("latest__tables__table__finished_at"),
            entrants=Max(Subquery(entrants.values("count")), default=0),
        )
    )
    return Stamp(tournament_id, figures["stored_version"], figures["played"], figures["finished"], figures["entrants"])
