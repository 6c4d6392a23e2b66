"""How counting and rating write. They compute first, and then store a whole batch in a few statements.

On SQLite, moves wait for every statement of another writer.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.db import connection, models

from accounts.common.transactions import write_transaction
from tables.ratings.models import RatingCursor


def read_cursor() -> RatingCursor:
    """Call it before any other read, and pass the result to `write_if_unchanged`."""
    return RatingCursor.objects.filter(pk=1).first() or RatingCursor(pk=1)


@contextmanager
def locked_cursor() -> Iterator[RatingCursor]:
    """Opens a transaction in which nobody else counts or rates. Keep it short."""
    with write_transaction():
        cursor, _new = RatingCursor.objects.select_for_update().get_or_create(pk=1)
        yield cursor
        cursor.version += 1
        cursor.save()


def write_if_unchanged(seen: RatingCursor, write: Callable[[RatingCursor], None]) -> bool:
    """Calls `write` under the lock and returns True, unless someone else has held the lock since `seen` was read."""
    with locked_cursor() as cursor:
        if cursor.version == seen.version:
            write(cursor)
            return True
        cursor.version -= 1  # nothing changed, so the others' work is still good
    return False


def update_rows(rows: Sequence[models.Model], names: Sequence[str], *, by: Sequence[str] = ("id",)) -> None:
    """Like `bulk_update`, whose statement takes longer to build than updating each row alone."""
    if not rows:
        return
    meta = rows[0]._meta
    fields = [field for field in meta.concrete_fields if field.name in (*names, *by)]
    equals = {field.name: f'"{field.column}" = new.column{number}' for number, field in enumerate(fields, 1)}
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    statement = f"""
        UPDATE {meta.db_table} SET {", ".join(equals[name] for name in names)}
        FROM (VALUES {", ".join([placeholders] * len(rows))}) AS new
        WHERE {" AND ".join(equals[name] for name in by)}
    """
    with connection.cursor() as cursor:
        database = cursor.db
        values = [field.get_db_prep_save(getattr(row, field.attname), database) for row in rows for field in fields]
        cursor.execute(statement, values)
