"""The people at one table. They read only what their next move needs, and play simply but legally."""

import asyncio
import secrets
from collections import Counter
from functools import partial
from typing import NamedTuple

import msgspec

from tests.benchmarks.load.wire import Socket

_RANKS = "3456789TJQKA2XD"
_NOT_A_MOVE = "randomness"  # a request id


class Seating(NamedTuple):
    table_id: str
    logins: list[dict]  # the headers that log each person in


class NextDeal(msgspec.Struct):
    commitment: str
    takes_randomness: bool
    randomness: str | None


class Fairness(msgspec.Struct):
    next: NextDeal | None = None


class Message(msgspec.Struct, gc=False):
    type: str
    id: str | None = None
    code: str | None = None
    version: int = 0
    turn_id: str | None = None
    deadline: str | None = None
    next_deal_at: str | None = None
    deal_number: int = 0
    view: msgspec.Raw = msgspec.Raw(b"null")
    fairness: Fairness | None = None


class Play(msgspec.Struct):
    cards: list[str]


class View(msgspec.Struct):
    seat: int
    turn: list[int]
    phase: str
    open_bids: list[int]
    to_beat: Play | None
    playable: list[str]  # high to low
    groups: list[list[str]]


_decode_message = msgspec.json.Decoder(Message).decode
decode_view = msgspec.json.Decoder(View | None).decode


class Table:
    """Each person holds one socket. A browser also sends randomness for each deal, as the table's page does."""

    def __init__(self, address, seating):
        self._address, (self.id, self.logins) = address, seating
        self.sockets, self._latest = [None] * len(self.logins), [None] * len(self.logins)
        self.counts, self.errors = Counter(), Counter()
        self._arrival, self._awaited_version, self._is_acknowledged = None, 0, False
        self._answered_commitments = [None] * len(self.logins)

    @property
    def is_moving(self):
        return self._arrival is not None

    async def connect(self, seat):
        path = f"/ws/v1/tables/{self.id}/" + "?page" * is_browser(self.logins[seat])
        self.sockets[seat] = await Socket.open(self._address, path, self.logins[seat], partial(self._receive, seat))

    def disconnect(self):
        for socket in filter(None, self.sockets):
            socket.abort()

    async def move(self):
        """Returns True once the move is acknowledged and every seat has it; False if it is not a person's turn."""
        if not (choice := self._choose()):
            return False
        seat, message = choice
        self._arrival = asyncio.get_running_loop().create_future()
        self._awaited_version, self._is_acknowledged = self._latest[seat].version + 1, False
        self.sockets[seat].send(msgspec.json.encode(message))
        try:
            return await self._arrival
        finally:
            self._arrival = None

    def _choose(self):
        version = max(snapshot.version for snapshot in self._latest)
        for seat, snapshot in enumerate(self._latest):
            view = snapshot.version == version and decode_view(snapshot.view)
            if view and view.seat in view.turn:
                request = {"id": secrets.token_hex(16), "turn_id": snapshot.turn_id, "action": _action(view)}
                return seat, {"type": "action", **request}
        return None

    def _receive(self, seat, text):
        message = _decode_message(text)
        match message.type:
            case "snapshot":
                if seat == 0:
                    self.note_change(self._latest[0], message)
                self._latest[seat] = message
                if is_browser(self.logins[seat]) and message.fairness.next:
                    self._add_randomness(seat, message.fairness.next)
            case "ack" if message.id != _NOT_A_MOVE:
                self._awaited_version = max(self._awaited_version, self._latest[seat].version)
                self._is_acknowledged = True
            case "error":
                self.errors[message.code] += 1
            case _:
                return
        if self._arrival and not self._arrival.done():
            if message.type == "error" and message.id != _NOT_A_MOVE:
                self._arrival.set_result(False)
            elif self._has_arrived():
                self._arrival.set_result(True)

    def _has_arrived(self):
        return self._is_acknowledged and all(snapshot.version >= self._awaited_version for snapshot in self._latest)

    def note_change(self, old, new):
        """Called with each of the first seat's snapshots, and the one before it."""
        if old and new.next_deal_at and not old.next_deal_at:
            self.counts["ended"] += 1
        if old and new.deal_number > old.deal_number:
            self.counts["dealt"] += 1

    def _add_randomness(self, seat, deal):
        if deal.takes_randomness and not deal.randomness and deal.commitment != self._answered_commitments[seat]:
            self._answered_commitments[seat] = deal.commitment
            content = {"commitment": deal.commitment, "randomness": secrets.token_hex(32)}
            self.sockets[seat].send(msgspec.json.encode({"type": "randomness", "id": _NOT_A_MOVE, **content}))


class EchoTable(Table):
    """The baseline sends each message back as it came, to all three sockets, and acknowledges nothing."""

    def _choose(self):
        action = {"type": "play", "cards": ["3s", "3h"]}
        return 0, {"type": "snapshot", "version": self._latest[0].version + 1, "turn_id": "1", "action": action}

    def _has_arrived(self):
        self._is_acknowledged = True
        return super()._has_arrived()


def is_browser(login):
    return "Cookie" in login


def echo_seatings(count):
    return [Seating(f"t{number}", [{}] * 3) for number in range(count)]


def _action(view):
    """Bids the most, leads the longest group that holds the lowest card, and beats what it can without kickers."""
    if view.phase == "bid":
        return {"type": "bid", "value": view.open_bids[-1]}
    if view.phase == "double":
        return {"type": "double", "value": False}
    if view.to_beat is None:
        lowest = view.playable[-1]
        groups = (group for group in view.groups if any(card[0] == lowest[0] for card in group))
        cards = max(groups, key=len, default=[lowest])
    elif len(view.to_beat.cards) == 1:
        higher = _RANKS.partition(view.to_beat.cards[0][0])[2]
        cards = [card for card in view.playable if card[0] in higher][-1:]
    else:
        cards = next((group for group in view.groups if len(group) == len(view.to_beat.cards)), None)
    return {"type": "play", "cards": cards} if cards else {"type": "pass"}
