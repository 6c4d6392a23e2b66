"""Storing a draft of a table: only what its edit changed, and only if nobody else has changed the table meanwhile.

Every move runs these statements. Their SQL is written by hand, because the ORM takes several times longer to build
them than the database takes to run them.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Final

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

from tables.live import schedule
from tables.live.table import LiveTable, Step
from tables.models import Table

_STEP_FIELDS: Final = frozenset(Step.__struct_fields__) | {"due_at"}

_Fields = list["models.Field[Any, Any]"]


class Change:
    """The difference between a table and its edited draft. Creating it completes the draft, and makes no query."""

    def __init__(self, before: LiveTable, after: LiveTable) -> None:
        self.before, self.after = before, after
        pairs: list[tuple[models.Model, models.Model]] = list(zip(before.seats, after.seats, strict=True))
        if before.hand and after.hand and after.hand.pk == before.hand.pk:
            pairs.append((before.hand, after.hand))
        self.edited_rows = [(new, names) for old, new in pairs if (names := _changed_fields(old, new))]
        self.is_empty = not (after.new_moves or self.edited_rows or _changed_fields(before.table, after.table))

        table = after.table
        table.version = before.table.version + 1
        schedule.set_due_work(after, timezone.now())
        # The sweeper changes `due_at` without a new version, so the cached value may be stale: always write it.
        self.table_fields = _changed_fields(before.table, table) | {"due_at"}
        if after.new_moves and not self.edited_rows and self.table_fields <= _STEP_FIELDS:
            moves = [(move.seat, move.action) for move in after.new_moves]
            after.step = Step(table.version, table.turn, table.waiting_since, table.deadline, table.due_work, moves)


def store(changes: Sequence[Change], *, skip_locked: bool = False) -> list[Change]:
    """Stores the changes whose table still has its old version, and returns them. Call it inside a transaction."""
    database = connections[DEFAULT_DB_ALIAS]
    same_version = "id = %s AND version = %s"
    if skip_locked and database.features.has_select_for_update_skip_locked:
        same_version = (
            f"id = (SELECT id FROM {Table._meta.db_table} WHERE {same_version} FOR NO KEY UPDATE SKIP LOCKED)"
        )
    stored = []
    with database.cursor() as cursor:
        for change in changes:
            old = change.before.table
            if _update(cursor, change.after.table, change.table_fields, same_version, old.pk, old.version):
                stored.append(change)
                for row, names in change.edited_rows:
                    _update(cursor, row, names, "id = %s", row.pk)
    insert_rows([move for change in stored for move in change.after.new_moves])
    return stored


def insert_rows(rows: Sequence[models.Model]) -> None:
    """Like `bulk_create` for up to 500 rows of one model, but it does not fetch the new ids."""
    if not rows:
        return
    statement, placeholders, fields = _insert_statement(type(rows[0]))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        values = [value for row in rows for value in _values(cursor, row, fields)]
        cursor.execute(statement + ", ".join([placeholders] * len(rows)), values)


def _changed_fields(old: models.Model, new: models.Model) -> frozenset[str]:
    were, are = vars(old), vars(new)
    return frozenset([name for name in _column_names(type(new)) if were[name] != are[name]])


def _update(cursor: Any, row: models.Model, names: frozenset[str], condition: str, *arguments: object) -> bool:
    statement, fields = _update_statement(type(row), names)
    cursor.execute(statement + condition, [*_values(cursor, row, fields), *arguments])
    return bool(cursor.rowcount)


def _values(cursor: Any, row: models.Model, fields: _Fields) -> list[object]:
    return [field.get_db_prep_save(getattr(row, field.attname), cursor.db) for field in fields]


@cache
def _column_names(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _insert_statement(model: type[models.Model]) -> tuple[str, str, _Fields]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, placeholders = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ", f"({placeholders})", fields


@cache
def _update_statement(model: type[models.Model], names: frozenset[str]) -> tuple[str, _Fields]:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE ", fields
