"""Paying out a hand, exactly once."""

from collections.abc import Sequence

from django.utils import timezone

from tables.models import Closure, Hand, LedgerEntry, Work
from tables.ratings import postings
from tables.services import dealing, presence, schedule
from tables.services.changes import change
from tables.services.live import LiveTable


def settle(table_id: str) -> None:
    def edit(live: LiveTable) -> None:
        if live.hand is None or not schedule.is_due(live, Work.SETTLEMENT):
            return
        pay_out(live, live.hand)
        if live.table.hands_played >= live.table.hand_count:
            dealing.finish(live)
        elif live.script is None and presence.is_deserted(live):
            dealing.finish(live, Closure.DESERTED)

    change(table_id, edit)


def pay_out(live: LiveTable, hand: Hand) -> None:
    """A step of a change, for the latest hand once it is over."""
    hand.settled_at = timezone.now()
    live.table.hands_played += hand.counts
    if hand.voided:
        return
    live.table.next_first = live.game.next_first(live.options, live.state)
    if hand.counts:
        _enter(live, hand, LedgerEntry.Kind.SCORE, hand.scores or ())


def reverse(live: LiveTable, hand: Hand) -> None:
    """A step of a change."""
    _enter(live, hand, LedgerEntry.Kind.REVERSAL, [-score for score in hand.scores or ()])


def _enter(live: LiveTable, hand: Hand, kind: LedgerEntry.Kind, amounts: Sequence[int]) -> None:
    entries = []
    for seat, player, amount in zip(live.seats, hand.players, amounts, strict=True):
        seat.total += amount
        entries.append(LedgerEntry(hand=hand, seat=seat.number, user_id=player["user"], kind=kind, amount=amount))
    LedgerEntry.objects.bulk_create(entries)
    if not live.table.guided:  # a win with chosen cards says nothing of the player
        postings.post(hand, at_rated_table=live.table.rated)
