"""Storing a draft of a table: only what its edit changed, and only if nobody else has changed the table meanwhile.

Every move runs these statements. Their SQL is written by hand, because the ORM takes several times longer to build
them than the database takes to run them. One statement writes many rows, because each is a round trip to PostgreSQL,
and on SQLite each gives the GIL away.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import compress
from operator import itemgetter, ne
from typing import Any, Final, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

from tables import signals
from tables.live import schedule
from tables.live.table import LiveTable, NewMove, Step
from tables.models import Hand, Move, Table

_STEP_FIELDS: Final = frozenset(Step.__struct_fields__) | {"due_at"}
_NUMBERS: Final = (models.IntegerField, models.ForeignKey)


class _Statement(NamedTuple):
    """SQL with a list of rows in its middle."""

    start: str
    each_row: str
    end: str
    fields: list["models.Field[Any, Any]"]


class NotStored(Exception):
    """Someone else changed a table first, or there is nothing to store. The transaction must be rolled back."""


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
            self.table_fields = _STEP_FIELDS  # the same for all moves, so that they share a statement
            moves = [(move.seat, move.action) for move in after.new_moves]
            after.step = Step(table.version, table.turn, table.waiting_since, table.deadline, table.due_work, moves)
            after.seats, after.hand = before.seats, before.hand  # or the garbage collector would scan the copies


def store(changes: Sequence[Change], *, skip_locked: bool = False) -> None:
    """Stores all the changes, or raises `NotStored`. Call it inside a transaction.

    With `skip_locked`, it does not wait for a table that another transaction has locked, but raises.
    """
    database = connections[DEFAULT_DB_ALIAS]
    same_version = " AND version = new_version - 1"
    if skip_locked and database.features.has_select_for_update_skip_locked:
        same_version += " AND EXISTS (SELECT FROM tables_table WHERE id = new_id FOR NO KEY UPDATE SKIP LOCKED)"
    if paid := [change.after for change in changes if change.after.new_entries]:
        insert_rows([entry for live in paid for entry in live.new_entries])
        for live in paid:
            signals.ledger_written.send(Table, table=live.table, hand=live.new_entries[0].hand)
    with database.cursor() as cursor:
        _update(cursor, [(change.after.table, change.table_fields) for change in changes], same_version)
        _update(cursor, [edited for change in changes for edited in change.edited_rows])
        hands = [change.after.hand for change in changes if change.after.hand]
        if dealt := [hand for hand in hands if not hand.pk]:
            Hand.objects.bulk_create(dealt)
        if moves := [move for change in changes for move in change.after.new_moves]:
            _execute(cursor, _insert_statement(Move), moves)


def insert_rows(rows: Sequence[models.Model]) -> None:
    """Like `bulk_create` for up to 500 rows of one model, but it does not fetch the new ids."""
    if rows:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            _execute(cursor, _insert_statement(type(rows[0])), rows)


def _changed_fields(old: models.Model, new: models.Model) -> frozenset[str]:
    names, read = _columns_of(type(new))
    were, are = read(vars(old)), read(vars(new))
    return frozenset() if were == are else frozenset(compress(names, map(ne, were, are)))


def _update(cursor: Any, edited: list[tuple[models.Model, frozenset[str]]], condition: str = "") -> None:
    """Saves the named fields of each row. Raises `NotStored` unless all the rows meet the condition."""
    alike = defaultdict(list)
    for row, names in edited:
        alike[type(row), names].append(row)
    for (model, names), rows in alike.items():
        if _execute(cursor, _update_statement(model, names, condition), rows) != len(rows):
            raise NotStored


def _execute(cursor: Any, statement: _Statement, rows: Sequence[models.Model | NewMove]) -> int:
    database, fields = cursor.db, statement.fields
    values = [_for_sql(getattr(row, field.attname), field, database) for row in rows for field in fields]
    cursor.execute(statement.start + ", ".join([statement.each_row] * len(rows)) + statement.end, values)
    return int(cursor.rowcount)


def _for_sql(value: Any, field: "models.Field[Any, Any]", database: Any) -> Any:
    """`field.get_db_prep_save`, with short cuts for the usual values."""
    kind = type(value)
    if kind is int and isinstance(field, _NUMBERS):
        return value
    if isinstance(value, str) and isinstance(field, models.CharField):
        return str(value)  # it may be one of a `TextChoices`
    if kind is datetime and value.tzinfo is UTC and database.vendor == "sqlite":
        return str(value).removesuffix("+00:00")
    return field.get_db_prep_save(value, database)


@cache
def _columns_of(model: type[models.Model]) -> tuple[list[str], "itemgetter[tuple[Any, ...]]"]:
    """The names of the model's columns, and a function that reads all their values from a row's `vars`."""
    names = [field.attname for field in model._meta.concrete_fields]
    return names, itemgetter(*names)


@cache
def _insert_statement(model: type[models.Model]) -> _Statement:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, placeholders = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return _Statement(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ", f"({placeholders})", "", fields)


@cache
def _update_statement(model: type[models.Model], names: frozenset[str], condition: str) -> _Statement:
    """UPDATE t SET a = new_a FROM (SELECT column1 AS new_id, column2 AS new_a FROM (VALUES …)) WHERE id = new_id"""
    database = connections[DEFAULT_DB_ALIAS]
    changed = [field for field in model._meta.concrete_fields if field.attname in names]
    fields: list[Any] = [model._meta.pk, *changed]
    assignments = ", ".join(f'"{field.column}" = new_{field.column}' for field in changed)
    columns = ", ".join(f"column{number} AS new_{field.column}" for number, field in enumerate(fields, 1))
    # PostgreSQL would take a column of nulls for text.
    is_typed = database.features.requires_casted_case_in_updates
    placeholders = ", ".join(f"%s::{field.cast_db_type(database)}" if is_typed else "%s" for field in fields)
    start = f"UPDATE {model._meta.db_table} SET {assignments} FROM (SELECT {columns} FROM (VALUES "
    return _Statement(start, f"({placeholders})", f") AS given) AS named WHERE id = new_id{condition}", fields)
