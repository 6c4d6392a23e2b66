"""`LiveTable`, a table with the state of its hand, and this process's cache of them.

The state is never stored: it is rebuilt by applying the logged moves to the deal. The cache may be stale, so the
table's `version` in the database decides whether a cached table can be used.
"""

import logging
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from cachetools import TTLCache
from django.db import Error as DatabaseFailure
from django.db import connection, models, transaction
from django.db.models.base import ModelState
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import astuple

from accounts.common.errors import Conflict, Forbidden, Missing
from accounts.models import User
from engine.game import AnyGame, Rules, TableOptions
from engine.record import decode_action, decode_deal, decode_options, decode_rules
from tables.models import Hand, LedgerEntry, Move, Seat, Table
from tables.models.table import EventPlan

M = TypeVar("M", bound=models.Model)

_logger = logging.getLogger(__name__)


class Damaged(Conflict):
    """The stored table cannot be replayed. If only the hand is at fault, `rest` is the table without its state."""

    def __init__(self, rest: "LiveTable | None") -> None:
        self.rest = rest
        super().__init__(
            "damaged_table", _("This table’s record is damaged, so play cannot go on. Please tell the site’s staff.")
        )


class Step(msgspec.Struct, array_like=True):
    """A change of only the moves and the clock. Another process applies it to its cached table with no query."""

    version: int
    turn: int
    waiting_since: datetime
    deadline: datetime | None
    due_work: str
    moves: list[tuple[int, Any]]


class NewMove(NamedTuple):
    """A row for `Move`. Making an instance of the model would take longer than storing it."""

    hand_id: int
    sequence: int
    seat: int
    action: Any
    source: Move.Source
    request_key: str | None
    made_at: datetime


@dataclass(slots=True)
class LiveTable:
    """A table's rows and its hand's state. Threads share it, so never modify it: `change` edits a `draft`."""

    table: Table
    seats: list[Seat]
    game: AnyGame
    rules: Rules
    options: TableOptions
    hand: Hand | None = None  # the latest
    state: Any = None  # also None for a hand that does not replay
    move_count: int = 0
    new_moves: list[NewMove] = field(default_factory=list)  # those of the latest change
    new_entries: list[LedgerEntry] = field(default_factory=list)  # likewise, all for one hand
    step: Step | None = None  # the latest change, if it was only moves
    randomness_from: int | None = None  # a user's id, if the latest change was only their randomness

    def draft(self) -> "LiveTable":
        table, seats, hand = _copy(self.table), [_copy(seat) for seat in self.seats], self.hand and _copy(self.hand)
        return LiveTable(table, seats, self.game, self.rules, self.options, hand, self.state, self.move_count)

    def apply_moves(self, moves: Iterable[tuple[int, Any]]) -> None:
        """Updates the state with moves that are already in the log."""
        for seat, action in moves:
            self.state = self.game.apply(self.state, seat, decode_action(self.game, action))
            self.move_count += 1

    @property
    def event_plan(self) -> EventPlan | None:
        return self.table.event_plan

    @property
    def turn_id(self) -> str:
        return str(self.table.turn)

    @property
    def to_act(self) -> list[Seat]:
        """The seats whose turn it is. In some phases several seats act at once."""
        if self.hand is None or self.hand.ended_at or self.state is None:
            return []
        return [self.seats[number] for number in self.game.turn(self.state)]

    @property
    def awaits_a_person(self) -> bool:
        return any(not seat.is_automatic for seat in self.to_act)

    @property
    def people(self) -> list[Seat]:
        """The seats that a person sits in, even one who is on auto-play."""
        return [seat for seat in self.seats if seat.user_id]

    @property
    def ready_for_next_hand(self) -> list[Seat]:
        """The people who have asked for the next deal since this hand ended."""
        return [seat for seat in self.people if self.hand and seat.ready_for_deal > self.hand.deal_number]

    @property
    def all_want_next_hand(self) -> bool:
        """Whether the pause before the next deal is skipped. Nobody waits for a bot, or for someone on auto-play."""
        ready = self.ready_for_next_hand
        return bool(ready) and all(seat in ready or seat.auto_play for seat in self.people)

    @property
    def is_quick_match(self) -> bool:
        """Whether quick match put several people here. One who accepted bots instead has a practice table."""
        return self.table.host_id is None and self.table.script is None and len(self.people) > 1

    def seat_of(self, user_id: int | None) -> Seat | None:
        for seat in self.seats:
            if user_id and seat.user_id == user_id:
                return seat
        return None

    def own_seat(self, user: User) -> Seat:
        seat = self.seat_of(user.pk)
        if seat is None:
            raise Forbidden("not_seated", _("You have no seat at this table."))
        return seat

    def removed_until(self, user_id: int) -> datetime | None:
        """When someone whom the host removed may sit down again; None if they may now."""
        until = datetime.fromtimestamp(self.table.removed.get(str(user_id), 0), UTC)
        return until if until > timezone.now() else None

    def view_from(self, seat: Seat | None) -> Any:
        """What that seat may see of the hand; with None, what a spectator may see."""
        return self.game.view(self.state, seat.number if seat else None)


def _copy(row: M) -> M:
    """`copy.copy(row)`, which takes ten times as long, because it goes through Django's pickling."""
    twin, state, known = object.__new__(type(row)), ModelState(), row._state
    state.db, state.adding, state.fields_cache = known.db, known.adding, known.fields_cache.copy()
    twin.__dict__ = vars(row).copy()
    twin._state = state
    return twin


_cache: TTLCache[str, LiveTable] = TTLCache(maxsize=20_000, ttl=900)
_cache_lock = threading.Lock()


def cached_table(table_id: str) -> LiveTable | None:
    """Returns the cached table, which may be stale. It makes no query."""
    with _cache_lock:
        return _cache.get(table_id)


def current(table_id: str) -> LiveTable:
    """Returns the table as it is in the database now. If the cache is up to date, this takes one query."""
    live = cached_table(table_id)
    # A load takes several queries, so check afterwards that the version did not change meanwhile.
    while live is None or live.table.version != _stored_version(table_id):
        live = _load(table_id, live)
    remember(live)
    return live


def remember(live: LiveTable) -> None:
    """Caches the table after the commit, so that the cache never holds a change that was rolled back."""
    transaction.on_commit(lambda: put_in_cache(live))


def follow(table_id: str, version: int, encoded_step: bytes | None) -> LiveTable | None:
    """Returns the table at `version` or later from the cache and a `Step`, or None if that needs the database."""
    known = cached_table(table_id)
    if known is None or known.table.version >= version:
        return known
    if encoded_step is None or known.table.version != version - 1:
        return None
    live, step = known.draft(), msgspec.msgpack.decode(encoded_step, type=Step)
    table = live.table
    table.version, table.turn, table.waiting_since, table.deadline, table.due_work, moves = astuple(step)
    live.apply_moves(moves)
    live.step = step
    put_in_cache(live)
    return live


def put_in_cache(live: LiveTable) -> None:
    """Caches a table that is committed."""
    with _cache_lock:
        known = _cache.get(live.table.id)
        if known is None or known.table.version < live.table.version:
            _cache[live.table.id] = live


def _stored_version(table_id: str) -> int | None:
    with connection.cursor() as cursor:  # nearly every request runs this, and the ORM takes ten times as long
        cursor.execute("SELECT version FROM tables_table WHERE id = %s", [table_id])
        row = cursor.fetchone()
    return row[0] if row else None


def _load(table_id: str, known: LiveTable | None) -> LiveTable:
    """The queries are written by hand, because the ORM would spend most of a load on building them."""
    table = next(iter(Table.objects.raw("SELECT * FROM tables_table WHERE id = %s", [table_id])), None)
    if table is None:
        raise Missing("no_such_table", _("There is no such table."))
    live = None
    try:
        game, rules = decode_rules(table.rules)
        seats, hand = _seats_of(table), _latest_hand(table)
        live = LiveTable(table, seats, game, rules, decode_options(game, table.options), hand)
        return _with_state(live.draft(), known)
    except DatabaseFailure:
        raise
    except Exception as error:
        if live and live.hand and live.hand.voided:  # a voided hand needs no state
            return live
        _log_damage(table.id, table.version, type(error).__name__)
        raise Damaged(live) from None


def _seats_of(table: Table) -> list[Seat]:
    seats = list(Seat.objects.raw("SELECT * FROM tables_seat WHERE table_id = %s ORDER BY number", [table.id]))
    ids = [user_id for seat in seats for user_id in (seat.user_id, seat.kept_for_id) if user_id]
    query = f"SELECT * FROM accounts_user WHERE id IN ({', '.join(['%s'] * len(ids))})"
    users: dict[int | None, User] = {user.pk: user for user in User.objects.raw(query, ids)} if ids else {}
    for seat in seats:
        seat.table, seat.user, seat.kept_for = table, users.get(seat.user_id), users.get(seat.kept_for_id)
    return seats


def _latest_hand(table: Table) -> Hand | None:
    query = "SELECT * FROM tables_hand WHERE table_id = %s ORDER BY deal_number DESC LIMIT 1"
    if hand := next(iter(Hand.objects.raw(query, [table.id])), None):
        hand.table = table
    return hand


def _with_state(live: LiveTable, known: LiveTable | None) -> LiveTable:
    """Rebuilds the hand's state from the log. If `known` has the same hand, only the newer moves are applied."""
    game, hand = live.game, live.hand
    if hand is None:
        return live
    if known and known.state is not None and known.hand == hand:
        live.state, live.move_count = known.state, known.move_count
    else:
        live.state = game.start(decode_rules(hand.rules)[1], decode_deal(game, hand.deal))
    with connection.cursor() as cursor:
        query = "SELECT seat, action FROM tables_move WHERE hand_id = %s AND sequence >= %s ORDER BY sequence"
        cursor.execute(query, [hand.pk, live.move_count])
        live.apply_moves((seat, msgspec.json.decode(action)) for seat, action in cursor.fetchall())
    return live


@lru_cache(maxsize=1000)
def _log_damage(table_id: str, version: int, kind: str) -> None:
    """Logs each damaged version once. The error's text is left out, because it could hold cards."""
    _logger.error("Table %s is damaged: version %d does not replay (%s).", table_id, version, kind)
