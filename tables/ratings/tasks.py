from typing import Final

from celery import shared_task
from django.core.cache import cache

from tables.ratings.services import ratings

_QUEUED: Final = "ratings:queued"
_STINT_SECONDS: Final = 2
_LOST_AFTER_SECONDS: Final = 5


def queue_if_owed() -> None:
    """One task at a time, so that a long rebuild leaves the other workers to the tables."""
    if ratings.has_pending_hands() and cache.add(_QUEUED, True, _LOST_AFTER_SECONDS):
        _catch_up.apply_async(expires=_LOST_AFTER_SECONDS)


@shared_task(name="ratings.catch_up")
def _catch_up() -> None:
    ratings.catch_up(_STINT_SECONDS)
    cache.delete(_QUEUED)
