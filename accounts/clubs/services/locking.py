from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.clubs.models import Club


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """Changes to one club happen one at a time. Check rights inside, so that they cannot go stale."""
    with transaction.atomic():
        yield Club.objects.select_for_update(no_key=True).get(pk=club.pk)
