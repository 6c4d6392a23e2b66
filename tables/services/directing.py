"""What a tournament, the daily or quick match does to its tables. The caller checks permissions."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.common.errors import Conflict
from accounts.common.transactions import write_transaction
from accounts.models import User
from engine.record import decode_options, decode_rules, encode
from tables.live import deal, presence, schedule
from tables.live.change import change, mark_changed, publish
from tables.live.store import insert_rows
from tables.live.table import Damaged, LiveTable, current
from tables.models import Hand, Seat, Table
from tables.models.ruling import Ruling
from tables.models.table import DEFAULT_BOT_LEVEL, EventPlan
from tables.selectors import can_be_rated
from tables.services import rooms, seating

_RULINGS_KEPT: Final = 5  # few, because every snapshot carries them


Lineup = Sequence[User | None]
"""A table's players in seat order. None is a bot."""


def lock_players(user_ids: Iterable[int]) -> dict[int, User]:
    """Locks these accounts, in the order that avoids deadlocks, and returns their current rows by id."""
    users = User.objects.filter(pk__in=user_ids).order_by("pk").select_for_update(no_key=True)
    return {user.pk: user for user in users}


def open_table(terms: rooms.Terms, players: Lineup, plan: EventPlan | None = None) -> LiveTable:
    """Deals and stores one table, with the players' accounts as they are now."""
    with write_transaction():
        accounts = lock_players(player.pk for player in players if player)
        live = deal_table(terms, [accounts[player.pk] if player else None for player in players], plan)
        store_tables([live])
    return live


def deal_table(terms: rooms.Terms, players: Lineup, plan: EventPlan | None = None) -> LiveTable:
    """Returns a new table with its first hand dealt, for `store_tables`. It makes no query, so it needs no lock.

    Only such a table can be rated. Someone whose account has just been barred or deleted is put on auto-play, so that
    the round can still open.
    """
    table = rooms.new_table(terms, host=None)
    table.script, table.rated = encode(plan) if plan else None, all(map(can_be_rated, players))
    table.status, table.version = Table.Status.PLAYING, 1
    game, rules = decode_rules(table.rules)
    seats = [Seat(table_id=table.id, number=number) for number in range(game.seats(rules))]
    for seat, player in zip(seats, players, strict=True):
        if player is None:
            seat.bot = terms.bot_level
        else:
            seat.user, seat.ready = player, True
            seat.left = seat.auto_play = not player.is_active
            presence.mark_seen(table.id, player.pk)
    live = LiveTable(table, seats, game, rules, decode_options(game, table.options))
    deal.prepare(live)
    schedule.set_due_work(live, timezone.now())
    return live


def store_tables(dealt: Sequence[LiveTable]) -> None:
    """Stores new tables in three statements. Call it in a transaction, whose commit calls the players."""
    insert_rows([live.table for live in dealt])
    Seat.objects.bulk_create(seat for live in dealt for seat in live.seats)
    Hand.objects.bulk_create(live.hand for live in dealt if live.hand)
    for live in dealt:
        publish(live, live)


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


def release_finished(table_ids: Sequence[str]) -> None:
    """Releases every hand of these finished tables, without loading them. Their sockets learn of it at a heartbeat."""
    finished = Table.objects.filter(id__in=table_ids, status=Table.Status.FINISHED)
    with write_transaction():
        finished.update(version=F("version") + 1)  # cached copies become stale
        Hand.objects.filter(table__in=finished, ended_at__isnull=False).update(released=True)


def announce(table_ids: Iterable[str], ruling: Ruling) -> None:
    """Shows a ruling to the players of each table. It stays in the snapshot, even after the table has finished."""
    for table_id in table_ids:
        with suppress(Damaged):  # nobody can see a damaged table
            change(table_id, lambda live: _show(live, ruling))


def set_paused(table_id: str, paused: bool, ruling: Ruling | None = None) -> LiveTable:
    """Pauses or resumes play, and shows the ruling. The open turn gets a full clock when play resumes."""

    def edit(live: LiveTable) -> None:
        if live.table.status == Table.Status.PLAYING and live.table.paused != paused:
            _restart_turn(live)
            live.table.paused = paused
        _show(live, ruling)

    return change(table_id, edit)


def add_time(table_id: str, seconds: int, ruling: Ruling | None = None) -> LiveTable:
    """Adds time to a person's open turn. If there is none, the next person's turn or pause between hands gets it."""

    def edit(live: LiveTable) -> None:
        if live.table.deadline and live.awaits_a_person:
            live.table.deadline += timedelta(seconds=seconds)
        elif live.table.status == Table.Status.PLAYING:
            live.table.added_seconds += seconds
        _show(live, ruling)

    return change(table_id, edit)


def make_hand_the_last(table_id: str, ruling: Ruling | None = None) -> LiveTable:
    """Ends the table after the hand in play, or now if it is between two hands. A redeal is still the same hand."""

    def edit(live: LiveTable) -> None:
        table = live.table
        if table.status == Table.Status.PLAYING and live.hand:
            table.hand_count = live.hand.number
            if table.hands_played >= table.hand_count:
                deal.finish(live)
            _show(live, ruling)

    return change(table_id, edit)


def set_timetable(table_id: str, *, rounds: int, ends_at: datetime | None) -> LiveTable:
    """Tells a table how many rounds its tournament now has, and when this one's time is up."""

    def edit(live: LiveTable) -> None:
        if live.event_plan:
            live.table.script = encode(replace(live.event_plan, rounds=rounds, ends_at=ends_at))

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


def _show(live: LiveTable, ruling: Ruling | None) -> None:
    if ruling:
        numbered = replace(ruling, id=live.table.version + 1)
        live.table.rulings = [*live.table.rulings, encode(numbered)][-_RULINGS_KEPT:]


def _restart_turn(live: LiveTable) -> None:
    """Gives the turn a full clock, or the time that it had left if that is more. A pause uses none of that time."""
    table = live.table
    left = table.deadline - (table.waiting_since if table.paused else timezone.now()) if table.deadline else timedelta()
    deal.restart_clock(live)
    if table.deadline:
        table.deadline = max(table.deadline, table.waiting_since + left)
