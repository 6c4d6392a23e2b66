"""Paying out a hand exactly once, voiding a hand, and ending a table early, even a damaged one.

Nothing here checks permissions: the caller does.
"""

from collections.abc import Sequence
from contextlib import nullcontext

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Missing
from tables.live import deal, presence, schedule
from tables.live.change import Guard, change, change_together, mark_changed
from tables.live.table import Damaged, LiveTable, current
from tables.models import Closure, Hand, LedgerEntry, Table, Work


def settle_hand(*table_ids: str, guard: Guard = nullcontext) -> None:
    """Pays out the hand that has just ended, and finishes the table if it was the last or everyone has left."""

    def edit(live: LiveTable) -> None:
        if live.hand is None or not schedule.is_due(live, Work.SETTLEMENT):
            return
        _pay_out(live, live.hand)
        if live.table.hands_played >= live.table.hand_count:
            deal.finish(live)
        elif live.event_plan is None and presence.is_deserted(live):
            deal.finish(live, Closure.DESERTED)

    change_together(table_ids, edit, guard)


def void_hand(table_id: str, hand_number: int) -> LiveTable:
    """Voids a hand: one in play ends with no score, and a settled one is reversed. It is not played again."""

    def edit(live: LiveTable) -> None:
        hand = Hand.objects.filter(table=live.table, number=hand_number, counts=True).first()
        if hand is None:
            raise Missing("no_such_hand", _("This table has no such hand."))
        if hand.voided:
            return
        if live.hand and hand == live.hand:
            _void(live, live.hand)
        else:
            _void(live, hand)
            hand.save(update_fields=["voided"])

    _void_if_damaged(table_id, hand_number)
    return change(table_id, edit)


def close_table(table_id: str, closure: Closure = Closure.ADMIN) -> LiveTable:
    """Ends a table now, with `closure` as the reason that its players see. A hand in play is voided."""

    def edit(live: LiveTable) -> None:
        if live.hand and not live.hand.settled_at:
            if live.to_act:
                _void(live, live.hand)
            _pay_out(live, live.hand)
        if live.table.status != Table.Status.FINISHED:
            deal.finish(live, closure)

    _void_if_damaged(table_id)
    return change(table_id, edit)


def void_table(table_id: str) -> None:
    """Like `close_table`, but it also voids a hand that awaits settlement, and ends a table that cannot be loaded."""

    def edit(live: LiveTable) -> None:
        deal.require_unfinished(live.table)
        if live.hand and not live.hand.settled_at:
            _void(live, live.hand)
            _pay_out(live, live.hand)
        deal.finish(live, Closure.ADMIN)

    try:
        with transaction.atomic():
            _void_if_damaged(table_id)
            change(table_id, edit)
    except Damaged:
        _force_finish(table_id)


def _pay_out(live: LiveTable, hand: Hand) -> None:
    """Settles the table's latest hand, which must be over."""
    hand.settled_at = timezone.now()
    live.table.hands_played += hand.counts
    if hand.voided:
        return
    live.table.next_first = live.game.next_first(live.options, live.state)
    if hand.counts:
        _write_ledger(live, hand, LedgerEntry.Kind.SCORE, hand.scores or ())


def _write_ledger(live: LiveTable, hand: Hand, kind: LedgerEntry.Kind, amounts: Sequence[int]) -> None:
    for seat, player, amount in zip(live.seats, hand.players, amounts, strict=True):
        seat.total += amount
        entry = LedgerEntry(hand=hand, seat=seat.number, user_id=player["user"], kind=kind, amount=amount)
        live.new_entries.append(entry)


def _void(live: LiveTable, hand: Hand) -> None:
    hand.voided = True
    if hand.settled_at:
        _write_ledger(live, hand, LedgerEntry.Kind.REVERSAL, [-score for score in hand.scores or ()])
    elif not hand.ended_at:
        deal.end_hand(live, hand, scores=[0] * len(live.seats), counts=True)
        deal.open_turn(live)
    mark_changed(live)


def _void_latest(live: LiveTable) -> None:
    if live.hand:
        _void(live, live.hand)


@transaction.atomic
def _void_if_damaged(table_id: str, hand_number: int | None = None) -> None:
    """Voids the latest hand if it cannot be replayed. Until then, `change` cannot load the table."""
    try:
        current(table_id)
    except Damaged as damage:
        hand = damage.rest.hand if damage.rest else None
        if hand is None or hand_number not in (None, hand.number):
            raise
        Hand.objects.filter(pk=hand.pk).update(voided=True)
        Table.objects.filter(id=table_id).update(version=F("version") + 1)
        change(table_id, _void_latest)


@transaction.atomic
def _force_finish(table_id: str) -> None:
    """Finishes a table whose rules are damaged. `change` cannot load such a table, so this writes the rows itself."""
    table, now = Table.objects.select_for_update().get(id=table_id), timezone.now()
    deal.require_unfinished(table)
    unsettled = table.hands.filter(settled_at=None)
    unsettled.filter(ended_at=None).update(ended_at=now, scores=[0] * table.seats.count())
    unsettled.update(voided=True, settled_at=now)
    table.status, table.finished_at, table.abandoned = Table.Status.FINISHED, now, True
    table.code, table.paused, table.deadline, table.due_work, table.due_at = "", False, None, "", None
    table.closure = Closure.ADMIN
    table.version += 1
    table.save()
