"""Voiding a hand, and ending a table early, even one that is damaged. The caller decides who may."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.site.errors import Missing
from tables.models import Closure, Hand, Table
from tables.services import dealing, settlement
from tables.services.changes import change, mark_changed
from tables.services.live import Damaged, LiveTable, current


def void_hand(table_id: str, hand_number: int) -> LiveTable:
    """A hand in play ends with no score, and a settled one is reversed. Either way it has used up its number."""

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


def close(table_id: str, closure: Closure = Closure.ADMIN) -> LiveTable:
    """Ends a table now, and tells its players why. A hand in play is voided."""

    def edit(live: LiveTable) -> None:
        if live.hand and not live.hand.settled_at:
            if live.to_act:
                _void(live, live.hand)
            settlement.pay_out(live, live.hand)
        if live.table.status != Table.Status.FINISHED:
            dealing.finish(live, closure)

    _void_if_damaged(table_id)
    return change(table_id, edit)


def void_table(table_id: str) -> None:
    """Like `close`, but it asks nothing of a hand that awaits settlement, nor of a table that cannot be loaded."""

    def edit(live: LiveTable) -> None:
        dealing.require_unfinished(live.table)
        if live.hand and not live.hand.settled_at:
            _void(live, live.hand)
            settlement.pay_out(live, live.hand)
        dealing.finish(live, Closure.ADMIN)

    try:
        with transaction.atomic():
            _void_if_damaged(table_id)
            change(table_id, edit)
    except Damaged:
        _scrap(table_id)


@transaction.atomic
def _scrap(table_id: str) -> None:
    """Finishes the rows of a table whose own rules are damaged, which can therefore take no change."""
    table, now = Table.objects.select_for_update().get(id=table_id), timezone.now()
    dealing.require_unfinished(table)
    unsettled = table.hands.filter(settled_at=None)
    unsettled.filter(ended_at=None).update(ended_at=now, scores=[0] * table.seats.count())
    unsettled.update(voided=True, settled_at=now)
    table.status, table.finished_at, table.abandoned = Table.Status.FINISHED, now, True
    table.code, table.paused, table.deadline, table.due_work, table.due_at = "", False, None, "", None
    table.closure = Closure.ADMIN
    table.version += 1
    table.save()


@transaction.atomic
def _void_if_damaged(table_id: str, hand_number: int | None = None) -> None:
    """A table whose hand does not replay takes no change, until that hand is marked as void."""
    try:
        current(table_id)
    except Damaged as damage:
        hand = damage.rest.hand if damage.rest else None
        if hand is None or hand_number not in (None, hand.number):
            raise
        Hand.objects.filter(pk=hand.pk).update(voided=True)
        Table.objects.filter(id=table_id).update(version=F("version") + 1)
        change(table_id, _void_latest)


def _void_latest(live: LiveTable) -> None:
    if live.hand:
        _void(live, live.hand)


def _void(live: LiveTable, hand: Hand) -> None:
    hand.voided = True
    if hand.settled_at:
        settlement.reverse(live, hand)
    elif not hand.ended_at:
        dealing.end_hand(live, hand, scores=[0] * len(live.seats), counts=True)
        dealing.open_turn(live)
    mark_changed(live)
