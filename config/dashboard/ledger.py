"""Whether each hand's entries sum to zero, checked a stretch at a time."""

import time
from datetime import datetime
from typing import Final, NamedTuple

from django.core.cache import cache
from django.db.models import Max, Q, Sum
from django.utils import timezone

from tables.models import LedgerEntry

STRETCH: Final = 5000  # hands
_KEY: Final = "ledger:check"
_MOST_KEPT: Final = 1000
_HURRY_SECONDS: Final = 2


class Check(NamedTuple):
    unbalanced: tuple[int, ...] = ()  # hands
    is_whole: bool = False  # every hand has been looked at
    next_hand: int = 0
    at: datetime | None = None


def latest() -> Check:
    check: Check = cache.get(_KEY, Check())
    return check


def check_on() -> None:
    """Looks at the newest hands, those found wrong before, and the next stretch of an endless round of the rest.

    The first round goes on for as many stretches as it has time for.
    """
    wrong, is_whole, start, _at = latest()
    newest = LedgerEntry.objects.aggregate(newest=Max("hand"))["newest"] or 0
    found = _unbalanced(Q(hand__in=wrong)) | _unbalanced(Q(hand__gt=newest - STRETCH, hand__lte=newest))
    stop = time.monotonic() + _HURRY_SECONDS
    while True:
        found |= _unbalanced(Q(hand__gte=start, hand__lt=start + STRETCH))
        start += STRETCH
        if start > newest:
            start, is_whole = 0, True
        if is_whole or time.monotonic() > stop:
            break
    cache.set(_KEY, Check(tuple(sorted(found)[:_MOST_KEPT]), is_whole, start, timezone.now()), None)


def _unbalanced(hands: Q) -> set[int]:
    sums = LedgerEntry.objects.filter(hands).values("hand").annotate(total=Sum("amount"))
    return {row["hand"] for row in sums.exclude(total=0)}
