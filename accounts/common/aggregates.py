"""Reading a long column in one row."""

from typing import Any

from django.db.models import Aggregate, JSONField, QuerySet


class _JSONArrayAgg(Aggregate):
    function = "JSON_GROUP_ARRAY"
    output_field = JSONField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="JSONB_AGG", **context)


def values_of(rows: QuerySet[Any], field: str) -> list[Any]:
    """Returns a column of numbers or text, in no particular order.

    Python's SQLite driver lets other threads run after each row, so on a busy server `values_list` takes seconds for
    thousands of rows. This takes milliseconds, which makes it safe inside a transaction.
    """
    return rows.aggregate(values=_JSONArrayAgg(field))["values"] or []
