"""How the site is used: who returns, who plays the daily and puzzles, waits for quick match, and the API's clients."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Final, NamedTuple

from django.core.cache import cache
from django.db.models import Count, Sum
from django.utils import timezone

from config.ops.metrics.days import Span, last_days
from config.usage import selectors
from config.usage.selectors import ClientUse, Cohort
from tables.matching.models import WaitTally
from tables.puzzles.models import Attempt
from tournaments.daily.models import Try

RECENT_DAYS: Final = 7  # for waits and the API
FRESH_SECONDS: Final = 60
_RECOUNT_AFTER_SECONDS: Final = 6 * 3600  # a past day changes only when an account is merged or deleted
_COMMITTED_WITHIN: Final = timedelta(minutes=1)


class Waits(NamedTuple):
    searches: int = 0
    seconds: float = 0  # in all

    @property
    def mean(self) -> float:
        return self.seconds / max(self.searches, 1)


@dataclass(frozen=True, kw_only=True)
class Usage:
    at: datetime
    cohorts: dict[date, Cohort]
    daily_players: dict[date, int]
    puzzle_players: dict[date, int]
    waits: dict[tuple[str, str], dict[str, Waits]]  # by game and variant, and then by every outcome
    matched_by_band: Counter[int]  # the searches that found people, by their band of `WAIT_BANDS`
    clients: list[ClientUse]


def current() -> Usage:
    """It is up to a minute old, and always of today. A job keeps it in the cache, so a page seldom waits for it."""
    days = last_days()
    usage: Usage | None = cache.get("usage")
    if usage is None or usage.at < max(timezone.now() - timedelta(seconds=FRESH_SECONDS), days[max(days)].start):
        usage = _gather(days)
        cache.set("usage", usage, FRESH_SECONDS)
    return usage


def _gather(days: dict[date, Span]) -> Usage:
    recent = list(days)[-RECENT_DAYS:]
    waits, matched_by_band = _waits_since(days[recent[0]].start)
    return Usage(
        at=timezone.now(),
        cohorts=selectors.cohorts(days),
        daily_players=_by_day("daily_players", days, _daily_players),
        puzzle_players=_by_day("puzzle_players", days, _puzzle_players),
        waits=waits,
        matched_by_band=matched_by_band,
        clients=selectors.api_use(recent),
    )


def _by_day(name: str, days: dict[date, Span], count: Callable[[Span], int]) -> dict[date, int]:
    """The count of a day that is over is cached."""
    keys = {day: f"{name}:{span.start.isoformat()}" for day, span in days.items()}
    counts, over_until = cache.get_many(keys.values()), timezone.now() - _COMMITTED_WITHIN
    for day, key in keys.items():
        if key not in counts:
            counts[key] = count(days[day])
            if days[day].end < over_until:
                cache.set(key, counts[key], _RECOUNT_AFTER_SECONDS)
    return {day: counts[key] for day, key in keys.items()}


def _daily_players(span: Span) -> int:
    """A merged guest keeps a try only if their account has one too."""
    tries = Try.objects.filter(day__date=span.start.date(), user__merged_into=None, user__is_bot=False)
    players: int = tries.aggregate(players=Count("user", distinct=True))["players"]
    return players


def _puzzle_players(span: Span) -> int:
    attempts = Attempt.objects.filter(ended_at__gte=span.start, ended_at__lt=span.end, user__is_bot=False)
    players: int = attempts.aggregate(players=Count("user", distinct=True))["players"]
    return players


def _waits_since(start: datetime) -> tuple[dict[tuple[str, str], dict[str, Waits]], Counter[int]]:
    groups = WaitTally.objects.filter(hour__gte=start).values_list("game", "variant", "outcome", "band")
    waits = defaultdict[tuple[str, str], dict[str, Waits]](lambda: dict.fromkeys(WaitTally.Outcome.values, Waits()))
    matched_by_band = Counter[int]()
    for game, variant, outcome, band, searches, seconds in groups.annotate(Sum("searches"), Sum("seconds")):
        so_far = waits[game, variant][outcome]
        waits[game, variant][outcome] = Waits(so_far.searches + searches, so_far.seconds + seconds)
        if outcome == WaitTally.Outcome.PEOPLE:
            matched_by_band[band] += searches
    return dict(waits), matched_by_band
