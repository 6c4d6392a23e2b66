from collections.abc import Iterator
from contextlib import contextmanager

from accounts.site.transactions import writing
from tables.ratings.models import Bookmark


@contextmanager
def held() -> Iterator[Bookmark]:
    """A transaction in which nobody else counts or rates. Keep it short: on SQLite, moves wait for it."""
    with writing():
        bookmark, _new = Bookmark.objects.select_for_update().get_or_create(pk=1)
        before = bookmark.rate_from
        yield bookmark
        if bookmark.rate_from != before:
            bookmark.save()
