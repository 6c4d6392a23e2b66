"""A table with its hand folded from the log, and this process's cache of them. The database is the truth."""

import threading
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from cachetools import LRUCache
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.site.errors import Forbidden, Missing
from engine.decoding import decode_action, decode_deal, decode_options, decode_rules
from engine.game import AnyGame, Rules, TableOptions
from tables.models import Hand, Seat, Table
from tables.script import Script


@dataclass
class LiveTable:
    """Shared between threads, so never modified: a change works on a `draft`."""

    table: Table
    seats: list[Seat]
    game: AnyGame
    rules: Rules
    options: TableOptions
    hand: Hand | None = None  # the latest
    state: Any = None
    move_count: int = 0

    def draft(self) -> "LiveTable":
        return replace(self, table=copy(self.table), seats=[copy(seat) for seat in self.seats], hand=copy(self.hand))

    @property
    def script(self) -> Script | None:
        return msgspec.convert(self.table.script, Script) if self.table.script else None

    @property
    def turn_id(self) -> str:
        return str(self.table.turn)

    @property
    def to_act(self) -> list[Seat]:
        if self.hand is None or self.hand.ended_at:
            return []
        return [self.seats[number] for number in self.game.turn(self.state)]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id]

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    def own_seat(self, user: User) -> Seat:
        seat = self.seat_of(user.pk)
        if seat is None:
            raise Forbidden("not_seated", _("You have no seat at this table."))
        return seat

    def view_from(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat.number if seat else None)


_cache: LRUCache[str, LiveTable] = LRUCache(maxsize=10_000)
_cache_lock = threading.Lock()


def cached(table_id: str) -> LiveTable | None:
    """Costs no query, and may be behind."""
    with _cache_lock:
        return _cache.get(table_id)


def current(table_id: str) -> LiveTable:
    """The table as it stands now; one query when the cache is up to date."""
    live = cached(table_id)
    # A load takes several queries, so it counts only if the version is still the same after it.
    while live is None or live.table.version != _stored_version(table_id):
        live = _load(table_id, live)
    remember(live)
    return live


def remember(live: LiveTable) -> None:
    """Waits for the commit, so that the cache never holds what was rolled back."""

    def keep() -> None:
        with _cache_lock:
            known = _cache.get(live.table.id)
            if known is None or known.table.version < live.table.version:
                _cache[live.table.id] = live

    transaction.on_commit(keep)


def _stored_version(table_id: str) -> int | None:
    return next(iter(Table.objects.filter(id=table_id).values_list("version", flat=True)), None)


def _load(table_id: str, known: LiveTable | None) -> LiveTable:
    table = Table.objects.filter(id=table_id).first()
    if table is None:
        raise Missing("no_such_table", _("There is no such table."))
    game, rules = decode_rules(table.rules)
    seats = list(table.seats.select_related("user"))
    live = LiveTable(table, seats, game, rules, decode_options(game, table.options))
    live.hand = hand = table.hands.order_by("deal_number").last()
    if hand is None:
        return live
    if known and known.hand == hand:
        live.state, live.move_count = known.state, known.move_count
    else:
        live.state = game.start(decode_rules(hand.rules)[1], decode_deal(game, hand.deal))
    for seat, action in hand.moves.filter(sequence__gte=live.move_count).values_list("seat", "action"):
        live.state = game.apply(live.state, seat, decode_action(game, action))
        live.move_count += 1
    return live
