"""`change`, the only way to change a table: edit a draft, store it if the version is the same, then send signals."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from django.db import IntegrityError, transaction

from accounts.common.errors import Refused
from accounts.common.transactions import write_transaction
from engine.errors import IllegalAction
from tables import signals
from tables.live import schedule
from tables.live.store import Change, NotStored, store
from tables.live.table import LiveTable, cached_table, current, remember
from tables.models import Table
from tables.wording import refusal_text

Edit = Callable[[LiveTable], object]
Guard = Callable[[str], AbstractContextManager[object]]  # wraps one table's work, so that its error stops no other


def change(table_id: str, edit: Edit, *, is_move: bool = False) -> LiveTable:
    """Calls `edit` on a draft of the table, stores the result in one transaction, and returns the new table.

    `edit` sets fields on the draft and may insert rows. If it raises or changes nothing, nothing is stored. A function
    that takes a `LiveTable` and modifies it must be called from an `edit`.

    The first attempt uses the cached table, which saves the queries of loading it. If the edit fails and the cached
    table was stale, the table is reloaded and `edit` runs again. So `edit` must be safe to run more than once.

    A person's move goes before other writers.
    """
    before = cached_table(table_id) or current(table_id)
    while True:
        after = before.draft()
        try:
            with write_transaction(for_moves=is_move):
                edit(after)
                made = Change(before, after)
                if made.is_empty:
                    raise NotStored
                store([made])
        except (NotStored, Refused, IntegrityError) as failure:
            latest = current(table_id)
            if latest.table.version != before.table.version:
                before = latest
            elif isinstance(failure, NotStored):
                return before
            else:
                raise
        else:
            break
    publish(before, after)
    return after


def change_together(table_ids: Sequence[str], edit: Edit, guard: Guard) -> None:
    """`change` for many tables, with one flush. `edit` runs before the transaction, so it must not write."""
    with suppress(Exception):  # then each table is tried alone, and the one at fault raises again
        changes = []
        for before in map(current, table_ids):
            edit(after := before.draft())
            changes.append(Change(before, after))
        table_ids = [each.after.table.id for each in store_together([each for each in changes if not each.is_empty])]
    for table_id in table_ids:
        with guard(table_id):
            change(table_id, edit)


def store_together(changes: Sequence[Change]) -> list[Change]:
    """Stores the drafts of many tables with one flush. Returns those whose table has since changed, or is locked."""
    if not changes:
        return []
    try:
        with write_transaction():
            store(changes, skip_locked=True)
            for each in changes:
                publish(each.before, each.after)
    except (NotStored, IntegrityError):  # find the one at fault
        half = len(changes) // 2
        return store_together(changes[:half]) + store_together(changes[half:]) if half else list(changes)
    return []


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


def publish(before: LiveTable, after: LiveTable) -> None:
    """Caches and announces a change that was stored, as soon as its transaction commits."""
    remember(after)
    transaction.on_commit(lambda: _announce(before, after), robust=True)


def _announce(before: LiveTable, after: LiveTable) -> None:
    """Runs after the commit, so an error here must not fail the change. Heartbeats and the sweeper are the fallback."""
    signals.table_changed.send_robust(Table, live=after)
    if before.hand and after.hand and after.hand.settled_at and not before.hand.settled_at:
        signals.hand_settled.send_robust(Table, live=after)
    if after.table.finished_at and not before.table.finished_at:
        signals.table_finished.send_robust(Table, live=after)
    schedule.queue_if_due(after)
