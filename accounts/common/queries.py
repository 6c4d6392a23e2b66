"""A query for work that runs all the time, and reads hundreds of rows by their keys."""

import json
from collections.abc import Collection
from typing import Any

from django.db import connection, models


def rows_by_key(
    model: type[models.Model], keys: Collection[Any], columns: str, where: str = "TRUE", *params: Any
) -> list[list[Any]]:
    """Returns `columns` of the rows that have these primary keys. `columns` and `where` are SQL, never a user's text.

    The database packs all the rows into one, because Python's SQLite driver gives up the GIL for each row that it
    fetches. The ORM would also take longer to build the query than the database takes to run it.
    """
    if not keys:
        return []
    is_sqlite = connection.vendor == "sqlite"
    packed = f"json_group_array(json_array({columns}))" if is_sqlite else f"json_agg(json_build_array({columns}))::text"
    has_key = f"{model._meta.pk.column} IN ({', '.join(['%s'] * len(keys))})"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {packed} FROM {model._meta.db_table} WHERE {has_key} AND ({where})", [*keys, *params])
        rows: list[list[Any]] = json.loads(cursor.fetchone()[0] or "[]")
    return rows
