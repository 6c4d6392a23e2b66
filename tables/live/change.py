"""`change`, the only way to change a table: edit a draft, store it if the version is the same, then send signals."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Final

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, models, transaction
from django.utils import timezone

from accounts.common.errors import Refused
from accounts.common.transactions import write_transaction
from engine.errors import IllegalAction
from tables import signals
from tables.live import schedule
from tables.live.table import LiveTable, Step, cached_table, current, remember
from tables.models import Table
from tables.wording import refusal_text

_STEP_FIELDS: Final = frozenset(Step.__struct_fields__) | {"due_at"}

_Statement = tuple[str, list["models.Field[Any, Any]"]]


class _NotStored(Exception):
    """The edit changed nothing, or someone else changed the table first."""


def change(table_id: str, edit: Callable[[LiveTable], object]) -> LiveTable:
    """Calls `edit` on a draft of the table, stores the result in one transaction, and returns the new table.

    `edit` sets fields on the draft and may insert rows. If it raises or changes nothing, nothing is stored. A function
    that takes a `LiveTable` and modifies it must be called from an `edit`.

    The first attempt uses the cached table, which saves the queries of loading it. If the edit fails and the cached
    table was stale, the table is reloaded and `edit` runs again. So `edit` must be safe to run more than once.
    """
    before = cached_table(table_id) or current(table_id)
    while True:
        after = before.draft()
        try:
            with write_transaction():
                edit(after)
                _store(before, after)
        except (_NotStored, Refused, IntegrityError) as failure:
            latest = current(table_id)
            if latest.table.version != before.table.version:
                before = latest
            elif isinstance(failure, _NotStored):
                return before
            else:
                raise
        else:
            break
    remember(after)
    transaction.on_commit(lambda: _announce(before, after), robust=True)
    return after


def mark_changed(live: LiveTable) -> None:
    """Makes `change` store a new version, for an edit that changes only rows outside the `LiveTable`."""
    live.table.version += 1


@contextmanager
def refusing_illegal_actions() -> Iterator[None]:
    """Turns the engine's `IllegalAction` into `Refused`, with a message in the active language."""
    try:
        yield
    except IllegalAction as refusal:
        raise Refused(refusal.code, refusal_text(refusal)) from None


def insert_row(row: models.Model) -> None:
    """Like `row.save()`, but it does not fetch the new id.

    Every move runs this statement and the one in `_update_if_version`. Their SQL is written by hand, because the ORM
    takes several times longer to build them than the database takes to run them.
    """
    statement, fields = _insert_statement(type(row))
    _execute(statement, row, fields)


def _store(before: LiveTable, after: LiveTable) -> None:
    """Saves the fields that the edit changed. Raises `_NotStored` if there are none, or if the version has moved on."""
    pairs: list[tuple[models.Model, models.Model]] = list(zip(before.seats, after.seats, strict=True))
    if before.hand and after.hand and after.hand.pk == before.hand.pk:
        pairs.append((before.hand, after.hand))
    edited = [(new, names) for old, new in pairs if (names := _changed_fields(old, new))]
    if not edited and not after.new_moves and not _changed_fields(before.table, after.table):
        raise _NotStored

    table = after.table
    table.version = before.table.version + 1
    schedule.set_due_work(after, timezone.now())
    # The sweeper changes `due_at` without a new version, so the cached value may be stale: always write it.
    altered = {*_changed_fields(before.table, table), "due_at"}
    if not _update_if_version(table, sorted(altered), before.table.version):
        raise _NotStored
    for row, names in edited:
        row.save(update_fields=names)
    if after.new_moves and not edited and altered <= _STEP_FIELDS:
        after.step = Step(
            table.version, table.turn, table.waiting_since, table.deadline, table.due_work, after.new_moves
        )


def _changed_fields(old: models.Model, new: models.Model) -> list[str]:
    were, are = vars(old), vars(new)
    return [field.attname for field in new._meta.concrete_fields if were[field.attname] != are[field.attname]]


def _announce(before: LiveTable, after: LiveTable) -> None:
    """Runs after the commit, so an error here must not fail the change. Heartbeats and the sweeper are the fallback."""
    signals.table_changed.send_robust(Table, live=after)
    if before.hand and after.hand and after.hand.settled_at and not before.hand.settled_at:
        signals.hand_settled.send_robust(Table, live=after)
    if after.table.finished_at and not before.table.finished_at:
        signals.table_finished.send_robust(Table, live=after)
    schedule.queue_if_due(after)


def _update_if_version(row: models.Model, names: Iterable[str], version: int) -> bool:
    """Saves the named fields and returns True, unless the stored row has another version."""
    statement, fields = _update_statement(type(row), tuple(names))
    return _execute(statement, row, fields, row.pk, version) == 1


@cache
def _insert_statement(model: type[models.Model]) -> _Statement:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, values = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})", fields


@cache
def _update_statement(model: type[models.Model], names: tuple[str, ...]) -> _Statement:
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s AND version = %s", fields


def _execute(statement: str, row: models.Model, fields: list["models.Field[Any, Any]"], *conditions: Any) -> int:
    database = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(statement, [*values, *conditions])
        return int(cursor.rowcount)
