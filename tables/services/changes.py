"""The one way to change a table: edit a draft, store it if nobody else came first, and only then tell anyone."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, Final

from django.db import IntegrityError, connection, models, transaction
from django.utils import timezone

from tables import signals
from tables.models import Table
from tables.services import schedule
from tables.services.live import LiveTable, current, remember

_ATTEMPTS: Final = 10
_sqlite_writer = threading.Lock()


class _Overtaken(Exception):
    """Another process changed the table first."""


def change(table_id: str, edit: Callable[[LiveTable], object]) -> LiveTable:
    """`edit` sets fields on the draft and may insert rows. It runs again after a lost race; if it raises, or
    alters nothing, nothing is stored."""
    for _attempt in range(_ATTEMPTS - 1):
        try:
            return _attempt_change(table_id, edit)
        except (_Overtaken, IntegrityError):
            continue
    return _attempt_change(table_id, edit)


def mark_changed(live: LiveTable) -> None:
    """For an edit that the table's own rows do not show."""
    live.table.version += 1


def _attempt_change(table_id: str, edit: Callable[[LiveTable], object]) -> LiveTable:
    with writing():
        before = current(table_id)
        after = before.draft()
        edit(after)
        if not _store(before, after):
            return before
    remember(after)
    transaction.on_commit(partial(_announce, before, after), robust=True)
    return after


@contextmanager
def writing() -> Iterator[None]:
    """A transaction."""
    # SQLite makes a second writer sleep and look again; a lock hands over at once. Inside a transaction
    # we already are the writer, and waiting for the lock could deadlock.
    queue_up = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue_up else nullcontext(), transaction.atomic():
        yield


def _store(before: LiveTable, after: LiveTable) -> bool:
    pairs: list[tuple[models.Model, models.Model]] = list(zip(before.seats, after.seats, strict=True))
    if before.hand and after.hand and after.hand.pk == before.hand.pk:
        pairs.append((before.hand, after.hand))
    edited = [(new, list(fields)) for old, new in pairs if (fields := _differences(old, new))]
    if not edited and not _differences(before.table, after.table) and after.move_count == before.move_count:
        return False

    after.table.version = before.table.version + 1
    schedule.plan(after, timezone.now())
    # The sweeper moves `due_at` without a new version, so the cached value says nothing.
    fields = _differences(before.table, after.table) | {"due_at": after.table.due_at}
    if not Table.objects.filter(id=before.table.id, version=before.table.version).update(**fields):
        raise _Overtaken
    for row, names in edited:
        row.save(update_fields=names)
    return True


def _differences(old: models.Model, new: models.Model) -> dict[str, Any]:
    names = (field.attname for field in new._meta.concrete_fields)
    return {name: getattr(new, name) for name in names if getattr(new, name) != getattr(old, name)}


def _announce(before: LiveTable, after: LiveTable) -> None:
    signals.table_changed.send_robust(Table, live=after)
    if before.hand and after.hand and after.hand.settled_at and not before.hand.settled_at:
        signals.hand_settled.send_robust(Table, live=after)
    if after.table.finished_at and not before.table.finished_at:
        signals.table_finished.send_robust(Table, live=after)
    schedule.queue_if_due(after)
