"""What a tournament or quick match does to its tables. Nothing here checks permissions: the caller does."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Final

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.common.errors import Conflict
from accounts.models import User
from accounts.selectors import lock_account
from engine.record import encode
from tables.live import deal, presence
from tables.live.change import change, mark_changed
from tables.live.table import Damaged, LiveTable, current
from tables.models import Hand, Table
from tables.models.ruling import Ruling
from tables.models.table import DEFAULT_BOT_LEVEL, EventPlan
from tables.selectors import can_be_rated
from tables.services import rooms, seating

_RULINGS_KEPT: Final = 5  # few, because every snapshot carries them


@transaction.atomic
def open_table(terms: rooms.Terms, players: Sequence[User | None], plan: EventPlan | None = None) -> LiveTable:
    """Seats the players in order, with a bot for each None, and deals at once. Only such a table can be rated.

    Someone whose account has just been barred or deleted is put on auto-play, so that the round can still open.
    """

    def edit(live: LiveTable) -> None:
        live.table.script, live.table.code = encode(plan) if plan else None, ""
        live.table.rated = all(map(can_be_rated, players))
        accounts = {pk: lock_account(pk) for pk in sorted(player.pk for player in players if player)}
        for seat, player in zip(live.seats, players, strict=True):
            if player is None:
                seat.bot = DEFAULT_BOT_LEVEL
            else:
                seat.user, seat.ready = accounts[player.pk], True
                seat.left = seat.auto_play = not accounts[player.pk].is_active
                presence.mark_seen(live.table.id, player.pk)
        deal.start(live)

    return change(rooms.create_table(terms, host=None).id, edit)


def release(table_ids: Iterable[str], hand_number: int) -> None:
    """Releases a held hand at each table where it is over, so that its cards and scores can be seen."""

    def edit(live: LiveTable) -> None:
        held = Hand.objects.filter(table=live.table, number=hand_number, ended_at__isnull=False, released=False)
        if held.update(released=True):
            mark_changed(live)
            if live.hand and live.hand.number == hand_number and live.hand.ended_at:
                live.hand.released = True

    for table_id in table_ids:
        with suppress(Damaged):  # one damaged table must not hold up the tournament
            change(table_id, edit)


def announce(table_ids: Iterable[str], ruling: Ruling) -> None:
    """Shows a ruling to the players of each table. It stays in the snapshot, even after the table has finished."""

    def edit(live: LiveTable) -> None:
        numbered = replace(ruling, id=live.table.version + 1)
        live.table.rulings = [*live.table.rulings, encode(numbered)][-_RULINGS_KEPT:]

    for table_id in table_ids:
        with suppress(Damaged):  # nobody can see a damaged table
            change(table_id, edit)


def set_paused(table_id: str, paused: bool) -> LiveTable:
    """Pauses or resumes play. The open turn gets a full clock when play resumes."""

    def edit(live: LiveTable) -> None:
        if live.table.status == Table.Status.PLAYING and live.table.paused != paused:
            _restart_turn(live)
            live.table.paused = paused

    return change(table_id, edit)


def add_time(table_id: str, seconds: int) -> LiveTable:
    """Adds time to a person's open turn. If there is none, the next person's turn or pause between hands gets it."""

    def edit(live: LiveTable) -> None:
        if live.table.deadline and live.awaits_a_person:
            live.table.deadline += timedelta(seconds=seconds)
        elif live.table.status == Table.Status.PLAYING:
            live.table.added_seconds += seconds

    return change(table_id, edit)


def substitute(table_id: str, seat_number: int, user: User | None) -> LiveTable:
    """Gives the seat, and the hand in play, to another user. With None, a bot takes it."""

    def edit(live: LiveTable) -> None:
        if live.table.status != Table.Status.PLAYING:
            raise deal.not_playing()
        if user and live.seat_of(user.pk):
            raise Conflict("already_seated", _("That player already sits at this table."))
        seat = seating.seat_numbered(live, seat_number)
        seat.user, seat.bot = None, "" if user else DEFAULT_BOT_LEVEL
        seat.auto_play, seat.left, seat.locked, seat.time_outs = False, False, False, 0
        if user:
            seating.sit(live, user, seat)
        if live.hand and live.to_act:
            live.hand.players = [other.occupant for other in live.seats]
        if seat in live.to_act:
            _restart_turn(live)

    return change(table_id, edit)


def put_on_auto_play(table_id: str, seat_number: int, *, locked: bool = False) -> LiveTable:
    """Turns auto-play on for a seat. If it is `locked`, the player cannot turn it off."""

    def edit(live: LiveTable) -> None:
        seat = seating.seat_numbered(live, seat_number)
        if seat.user_id and live.table.status == Table.Status.PLAYING:
            seat.auto_play, seat.locked = True, seat.locked or locked

    return change(table_id, edit)


def unlock(table_id: str, seat_number: int) -> LiveTable:
    def edit(live: LiveTable) -> None:
        seating.seat_numbered(live, seat_number).locked = False

    return change(table_id, edit)


def forgive_time_outs(table_id: str) -> LiveTable:
    """Ends auto-play for the seats that are on it only because their time ran out."""

    def edit(live: LiveTable) -> None:
        for seat in live.people:
            if seat.time_outs and not (seat.left or seat.locked):
                seat.auto_play, seat.time_outs = False, 0

    return change(table_id, edit)


def nudge(table_id: str) -> LiveTable:
    """Recomputes the table's next work, queues it if it is due, and sends the table's sockets a new snapshot."""

    def edit(live: LiveTable) -> None:
        deal.require_unfinished(live.table)
        mark_changed(live)

    current(table_id)  # raises `Damaged` even if the cache still holds a good copy
    return change(table_id, edit)


def _restart_turn(live: LiveTable) -> None:
    """Gives the turn a full clock, or the time that it had left if that is more. A pause uses none of that time."""
    table = live.table
    left = table.deadline - (table.waiting_since if table.paused else timezone.now()) if table.deadline else timedelta()
    deal.restart_clock(live)
    if table.deadline:
        table.deadline = max(table.deadline, table.waiting_since + left)
