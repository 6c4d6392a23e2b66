"""Asking the database again and again whether there is any work to do."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Final

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

_PLACEHOLDER: Final = datetime(2001, 2, 3, 4, 5, 6, 7, UTC)


class Probe:
    """Calling it is like `rows(timezone.now()).exists()`, but its SQL is built only once, which is most of the cost.

    `rows` must compare with the time that it is given as it is, and must not read the clock itself.
    """

    def __init__(self, rows: Callable[[datetime], QuerySet[Any]]) -> None:
        self._rows = rows

    def __call__(self) -> bool:
        statement, parameters = self._query
        placeholder, now = map(connection.ops.adapt_datetimefield_value, (_PLACEHOLDER, timezone.now()))
        with connection.cursor() as cursor:
            cursor.execute(statement, [now if value == placeholder else value for value in parameters])
            return cursor.fetchone() is not None

    @cached_property
    def _query(self) -> tuple[str, tuple[Any, ...]]:
        return self._rows(_PLACEHOLDER).order_by().values("pk")[:1].query.sql_with_params()
