"""The standings, recounted from the hands themselves in the same few queries whatever the size of the field."""

import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from cachetools import TTLCache
from django.db.models import Sum

from tables.models import Hand
from tournaments.formats.scoring import Result
from tournaments.formats.standings import Entrant, Standing, rank
from tournaments.models import Entry, Notice, Placement, Tournament

_KEPT_SECONDS: Final = 10  # only a changed name has to wait this long


@dataclass(frozen=True)
class Line:
    entry: Entry  # with its user loaded
    standing: Standing


@dataclass(frozen=True)
class Standings:
    """Shared between requests, so never modified."""

    lines: list[Line]  # best first; everybody who has had a seat or a bye
    final: bool  # never while a table plays


_cache: TTLCache[tuple[str, int, int | None], Standings] = TTLCache(maxsize=64, ttl=_KEPT_SECONDS)
_cache_lock = threading.Lock()


def standings_of(tournament: Tournament) -> Standings:
    """Up to date, and one query unless something has changed. A shared deal counts only once it is released."""
    stored = Tournament.objects.filter(id=tournament.id).annotate(played=Sum("rounds__tables__table__hands_played"))
    version, played, status = stored.values_list("version", "played", "status").get()
    key = (tournament.id, version, played)
    with _cache_lock:
        standings = _cache.get(key)
    if standings is None:
        standings = Standings(recount(tournament), final=status == Tournament.Status.FINISHED)
        with _cache_lock:
            _cache[key] = standings
    return standings


def recount(tournament: Tournament) -> list[Line]:
    entries = {entry.user_id: entry for entry in tournament.entries.filter(ranked=True).select_related("user")}
    sat_out = Placement.objects.filter(round__tournament=tournament, table=None)
    byes = Counter(sat_out.values_list("user", flat=True))
    corrected = tournament.notices.filter(kind=Notice.Kind.SCORE_CORRECTED)
    corrections = dict(corrected.values_list("player").annotate(Sum("amount")))
    entrants = (
        Entrant(player, entry.lot, byes[player], corrections.get(player, 0), entry.cut_after)
        for player, entry in entries.items()
    )
    ranked = rank(tournament.system, entrants, list(_results(tournament)))
    return [Line(entries[standing.player], standing) for standing in ranked]


def _results(tournament: Tournament) -> Iterator[Result]:
    hands = Hand.objects.filter(table__round_table__round__tournament=tournament, counts=True, released=True)
    where = ("table__round_table__round__number", "table__round_table__number", "number")
    rows = hands.exclude(settled_at=None).order_by(*where).values_list(*where, "players", "scores", "voided")
    for round_number, table, hand, players, scores, voided in rows:
        for seat, (player, points) in enumerate(zip(players, scores, strict=True)):
            user_id = int(player["user"]) if player["user"] else None
            yield Result(user_id, round_number, table, hand, seat, points, voided)
