"""The one way to change a table: edit a draft, store it if nobody else came first, and only then tell anyone."""

from collections.abc import Callable
from typing import Final

from django.db import IntegrityError, models, transaction
from django.utils import timezone

from accounts.site.errors import Refused
from accounts.site.transactions import writing
from tables import signals
from tables.models import Table
from tables.services import rows, schedule
from tables.services.live import LiveTable, Step, cached, current, remember

_STEP_FIELDS: Final = frozenset(Step.__struct_fields__) | {"due_at"}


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
    if not rows.update_if_version(table, sorted(altered), before.table.version):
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
