from typing import Final

from celery import shared_task
from django.core.cache import cache

from tables.moderation import services
from tables.ratings.models import CountedHand

_SCANNED: Final = "moderation:scanned"
_SECONDS_BETWEEN_SCANS: Final = 3600
_FEWEST_HANDS: Final = 10  # fewer can show no sign

_scan = shared_task(name="moderation.scan")(services.scan_for_collusion)


def queue_scan_if_due() -> None:
    if cache.add(_SCANNED, True, _SECONDS_BETWEEN_SCANS) and CountedHand.objects.all()[_FEWEST_HANDS - 1 :].exists():
        _scan.apply_async(queue="coach", expires=_SECONDS_BETWEEN_SCANS)  # where no turn waits behind it
