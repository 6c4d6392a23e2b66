from typing import Final

from celery import shared_task
from django.core.cache import cache

from tables.matching.models import Ticket
from tables.matching.services import matchmaker

_QUEUED: Final = "matching:queued"
_LOST_AFTER_SECONDS: Final = 3


def queue_if_anyone_waits() -> None:
    """Reach widens with time alone, so a queue needs another look even when nobody joins it."""
    if Ticket.objects.filter(table=None).exists() and cache.add(_QUEUED, True, _LOST_AFTER_SECONDS):
        match_all.apply_async(expires=_LOST_AFTER_SECONDS)


@shared_task(name="matching.match_all")
def match_all() -> None:
    matchmaker.match_all()
    cache.delete(_QUEUED)
