"""Queries whose SQL is built only once. The ORM takes several times longer to build a query than to run it."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Expression, Model, QuerySet

M = TypeVar("M", bound=Model)


class _Argument(Expression):
    """Stands for an argument while the SQL is built, and is then found among its parameters."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared(Generic[M]):
    """Decorates a function that returns a queryset. Use it for what runs in every request, or in each of a crowd's.

    The function is called only once, with placeholders. So it must pass its arguments to filters as they are, and must
    not read the clock. An argument is a number, a text or a time. `select_related` is not supported.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]]) -> None:
        self._build = build

    def all(self, *arguments: object) -> list[M]:
        model, sql, _parameters = self._query
        return list(model._default_manager.raw(sql, self._parameters(arguments)))

    def first(self, *arguments: object) -> M | None:
        return next(iter(self.all(*arguments)), None)

    def rows(self, *arguments: object) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and texts."""
        _model, sql, _parameters = self._query
        with connection.cursor() as cursor:
            cursor.execute(sql, self._parameters(arguments))
            return list(cursor.fetchall())

    def _parameters(self, arguments: tuple[object, ...]) -> list[Any]:
        _model, _sql, parameters = self._query
        values = [*map(connection.ops.adapt_unknown_value, arguments)]
        return [values[each.position] if isinstance(each, _Argument) else each for each in parameters]

    @cached_property
    def _query(self) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = self._build(*map(_Argument, range(len(signature(self._build).parameters))))
        return rows.model, *rows.query.sql_with_params()
