"""Starting a table, dealing, opening turns, ending a hand and finishing the table.

The functions that take a `LiveTable` modify it, so call them inside `change`.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from accounts.site.selectors import current_settings, require_no_maintenance
from engine import proof, record, shuffle
from engine.record import encode
from tables.live import schedule, seeds
from tables.live.change import Guard, change_together
from tables.live.table import LiveTable
from tables.models import Closure, Hand, Seat, Table, Work


def start(live: LiveTable) -> None:
    require_no_maintenance()
    live.table.status = Table.Status.PLAYING
    prepare(live).save()


def deal_next(*table_ids: str, guard: Guard = nullcontext) -> None:
    """Deals the next hand if it is due. During maintenance it stays due, no clock runs, and the sweeper retries it."""

    def edit(live: LiveTable) -> None:
        if not schedule.is_due(live, Work.NEXT_DEAL):
            return
        live.table.held_for_maintenance = current_settings().maintenance  # stored, so that the players get a snapshot
        if not live.table.held_for_maintenance:
            prepare(live)

    change_together(table_ids, edit, guard)


def open_turn(live: LiveTable) -> None:
    live.table.turn += 1
    restart_clock(live)


def restart_clock(live: LiveTable) -> None:
    """Gives the current turn a full clock. Time that an organiser added goes to the first turn of a person."""
    table = live.table
    table.waiting_since = timezone.now()
    is_timed = live.to_act and not table.is_solo
    table.deadline = table.waiting_since + timedelta(seconds=table.clock) if is_timed else None
    if table.deadline and table.added_seconds and live.awaits_a_person:
        table.deadline += timedelta(seconds=table.added_seconds)
        table.added_seconds = 0


def end_hand(live: LiveTable, hand: Hand, *, scores: Sequence[int], counts: bool) -> None:
    plan = live.event_plan
    hand.ended_at, hand.scores = timezone.now(), list(scores)
    hand.released = not (plan and plan.held)
    # A fixed deal is never redealt, because everyone has just seen its cards.
    hand.counts = counts or (plan is not None and (bool(plan.seeds) or _earlier_redeals(hand) >= plan.redeals))


def finish(live: LiveTable, closure: Closure | None = None) -> None:
    """Finishes the table. Pass a `closure` if it ends before its last hand."""
    table = live.table
    table.status, table.finished_at = Table.Status.FINISHED, timezone.now()
    table.abandoned, table.closure = closure is not None, closure or ""
    table.code, table.paused = "", False


def require_unfinished(table: Table) -> None:
    if table.status == Table.Status.FINISHED:
        raise not_playing()


def not_playing() -> Conflict:
    return Conflict("not_playing", _("This table is not playing."))


def prepare(live: LiveTable) -> Hand:
    """Deals the next hand, and returns it unsaved. At a table without a host, it makes no query."""
    table, game, fixed = live.table, live.game, seeds.fixed_seeds(live)
    seed, randomness = fixed[table.hands_played] if fixed else table.next_seed, seeds.next_randomness(live)
    key = proof.shuffle_key(seed, randomness)
    deal = game.deal(live.rules, key, _first_bidder(live, key))
    if table.guided and live.hand is None:  # the lesson's cards are not shuffled, so they have no proof
        deal, seed, randomness = game.lesson_for(live.rules), "", []
    live.hand = Hand(
        table_id=table.id,
        deal_number=live.hand.deal_number + 1 if live.hand else 1,
        number=table.hands_played + 1,
        format=record.FORMAT,
        rules=table.rules,
        deal=encode(deal),
        players=[seat.occupant for seat in live.seats],
        seed=seed,
        client_randomness=randomness,
        shuffle_version=shuffle.VERSION,
    )
    live.state, live.move_count = game.start(live.rules, deal), 0
    seeds.renew(table)
    table.added_seconds = 0  # they were used in the pause before this deal
    open_turn(live)
    return live.hand


def _earlier_redeals(hand: Hand) -> int:
    return Hand.objects.filter(table_id=hand.table_id, number=hand.number, counts=False).count()


def _first_bidder(live: LiveTable, key: bytes) -> int:
    if plan := live.event_plan:
        return (plan.first + live.table.hands_played) % len(live.seats)
    return _first_bidder_of_table(live, key) if live.table.next_first is None else live.table.next_first


def _first_bidder_of_table(live: LiveTable, key: bytes) -> int:
    """Who bids first in a table's first hand. A rematch with the same players continues the previous order."""
    earlier = Table.objects.filter(rematch=live.table).first() if live.table.host_id else None
    if earlier and earlier.next_first is not None:
        lineup = [seat.occupant for seat in Seat.objects.filter(table=earlier)]
        if lineup == [seat.occupant for seat in live.seats]:
            return earlier.next_first
    host = live.seat_of(live.table.host_id)
    return live.game.opening_first(live.rules, live.options, host.number if host else 0, key)
