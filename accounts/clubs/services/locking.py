from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.clubs.access import club_or_missing
from accounts.clubs.models import Club


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """Changes to one club happen one at a time. Check rights inside, so that they cannot go stale."""
    with transaction.atomic():
        yield club_or_missing(club.pk, lock=True)  # it may have been deleted while we waited
