"""Asking the database again and again whether there is any work to do."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.common.prepared import Prepared


class Probe:
    """Calling it is like `rows(timezone.now()).exists()`, but the query is `Prepared`."""

    def __init__(self, rows: Callable[[datetime], QuerySet[Any]]) -> None:
        self._query = Prepared(lambda now: rows(now).order_by().values("pk")[:1])

    def __call__(self) -> bool:
        return bool(self._query.rows(timezone.now()))
