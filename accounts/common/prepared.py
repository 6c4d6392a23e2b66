"""Queries whose SQL is built only once. The ORM takes several times longer to build a query than to run it."""

from collections.abc import Callable
from functools import cached_property, partial
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Model, QuerySet

M = TypeVar("M", bound=Model)


class _Argument(Expression):
    """Stands for an argument while the SQL is built, and is then found among its parameters."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Query(Generic[M]):
    """A queryset's SQL, and how to read its rows."""

    def __init__(self, rows: QuerySet[M, Any]) -> None:
        compiler: Any = rows.query.get_compiler(connection=connection)  # a proxy, so that any thread may use it
        self.model, (self.sql, self.parameters) = rows.model, compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        self.annotations: dict[str, int] = compiler.annotation_col_map
        self.fields = {
            column.target.attname: at for at, column in enumerate(columns) if at not in self.annotations.values()
        }
        self.convert = partial(compiler.apply_converters, converters=compiler.get_converters(columns))


class Prepared(Generic[M]):
    """Decorates a function that returns a queryset. Use it for what runs in every request, or in each of a crowd's.

    The function is called only once, with placeholders. So it must pass its arguments to filters as they are, and must
    not read the clock. An argument is a number, a text or a time. `select_related` is not supported.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]]) -> None:
        self._build = build

    def all(self, *arguments: object) -> list[M]:
        """`raw` would work out the columns and their converters again at each call."""
        query, found = self._query, []
        for row in query.convert(self.rows(*arguments)):
            instance = query.model.from_db(DEFAULT_DB_ALIAS, [*query.fields], [row[at] for at in query.fields.values()])
            for name, at in query.annotations.items():
                setattr(instance, name, row[at])
            found.append(instance)
        return found

    def first(self, *arguments: object) -> M | None:
        return next(iter(self.all(*arguments)), None)

    def rows(self, *arguments: object) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and texts."""
        values = [*map(connection.ops.adapt_unknown_value, arguments)]
        parameters = [values[each.position] if isinstance(each, _Argument) else each for each in self._query.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self._query.sql, parameters)
            return list(cursor.fetchall())

    @cached_property
    def _query(self) -> _Query[M]:
        return _Query(self._build(*map(_Argument, range(len(signature(self._build).parameters)))))
