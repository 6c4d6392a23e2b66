"""The one way to change a table: edit a draft, store it unless somebody else came first, and then send the news."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Final

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Refused
from accounts.common.transactions import writing
from engine.errors import IllegalAction
from tables import signals
from tables.live import schedule
from tables.live.table import LiveTable, Step, cached, current, remember
from tables.models import Table
from tables.wording import refusal_text

_STEP_FIELDS: Final = frozenset(Step.__struct_fields__) | {"due_at"}


@contextmanager
def in_words() -> Iterator[None]:
    """Gives the engine's refusals their wording, in the caller's language."""
    try:
        yield
    except IllegalAction as refusal:
        raise Refused(refusal.code, refusal_text(refusal)) from None


def not_playing() -> Conflict:
    return Conflict("not_playing", _("This table is not playing."))


# WAS: The two statements of every move, written out: the ORM takes several times longer to build them than to run them.


def insert(row: models.Model) -> None:
    """Like `save`, for a row whose generated id nobody needs."""
    statement, fields = _insert_statement(type(row))
    _execute(statement, row, fields)


def update_if_version(row: models.Model, names: Iterable[str], version: int) -> bool:
    """Saves the named fields, unless the stored row has another version."""
    statement, fields = _update_statement(type(row), tuple(names))
    return _execute(statement, row, fields, row.pk, version) == 1


_Statement = tuple[str, list["models.Field[Any, Any]"]]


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


# WAS: The one way to change a table: edit a draft, store it if nobody else came first, and only then tell anyone.


class _NotStored(Exception):
    """The edit altered nothing, or someone else changed the table first."""


def change(table_id: str, edit: Callable[[LiveTable], object]) -> LiveTable:
    """`edit` sets fields on a draft and may insert rows. If it raises or alters nothing, nothing is stored.

    It is tried on the cached table, at no cost in queries. Whatever keeps it from being stored is believed only if
    the cache proves up to date; otherwise it runs again on the table as it now is.
    """
    before = cached(table_id) or current(table_id)
    while True:
        after = before.draft()
        try:
            with writing():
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
    """For an edit that the table's own rows do not show."""
    live.table.version += 1


def _store(before: LiveTable, after: LiveTable) -> None:
    pairs: list[tuple[models.Model, models.Model]] = list(zip(before.seats, after.seats, strict=True))
    if before.hand and after.hand and after.hand.pk == before.hand.pk:
        pairs.append((before.hand, after.hand))
    edited = [(new, names) for old, new in pairs if (names := _differences(old, new))]
    if not edited and not after.new_moves and not _differences(before.table, after.table):
        raise _NotStored

    table = after.table
    table.version = before.table.version + 1
    schedule.plan(after, timezone.now())
    # The sweeper moves `due_at` without a new version, so the cached value says nothing.
    altered = {*_differences(before.table, table), "due_at"}
    if not update_if_version(table, sorted(altered), before.table.version):
        raise _NotStored
    for row, names in edited:
        row.save(update_fields=names)
    if after.new_moves and not edited and altered <= _STEP_FIELDS:
        after.step = Step(
            table.version, table.turn, table.waiting_since, table.deadline, table.due_work, after.new_moves
        )


def _differences(old: models.Model, new: models.Model) -> list[str]:
    were, are = vars(old), vars(new)
    return [field.attname for field in new._meta.concrete_fields if were[field.attname] != are[field.attname]]


def _announce(before: LiveTable, after: LiveTable) -> None:
    """The change is stored, so nothing here may fail it: heartbeats and the sweeper make up for what is lost."""
    signals.table_changed.send_robust(Table, live=after)
    if before.hand and after.hand and after.hand.settled_at and not before.hand.settled_at:
        signals.hand_settled.send_robust(Table, live=after)
    if after.table.finished_at and not before.table.finished_at:
        signals.table_finished.send_robust(Table, live=after)
    schedule.queue_if_due(after)
