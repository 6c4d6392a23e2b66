"""Real play to aim faults at: both games, people over REST and sockets, bots, and a small tournament."""

import secrets
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.support.servers import PATIENCE, eventually
from tests.system.faults.phones import POLL, HungUp, Phone, SocketPhone

CLASSIC = {"game": "classic"}
SPEED = {"game": "classic", "mode": "speed"}
CHUXIONG = {"game": "chuxiong"}
CLOCK = 600
OPENING_MOVES = 3


class Acknowledged(NamedTuple):
    phone: Phone
    table_id: str
    seat: int
    request: dict
    seen_at: float  # when the person saw that it was their turn


def open_table(phones, rules=CLASSIC, *, hands=1):
    """A table of three that has started. Bots take the spare seats."""
    table_id = phones[0].post("tables/", rules=rules, hands=hands, clock=CLOCK, bots=3 - len(phones))["id"]
    for phone in phones:
        phone.post(f"tables/{table_id}/join/")
        phone.post(f"tables/{table_id}/ready/")
    return table_id


def next_request(phone, snapshot):
    action = phone.get(f"tables/{snapshot['id']}/hints/")["actions"][0]
    return {"id": secrets.token_hex(8), "turn_id": snapshot["turn_id"], "action": action}


class Play:
    """A context manager. Each table makes its opening moves and waits for `go`, so that a fault meets them all."""

    def __init__(self, site, *, hands=1, thinking=0, with_tournament=True):
        self.site, self._hands, self._thinking = site, hands, thinking
        self.acknowledged, self._rooms, self._people = [], [], {}
        self.watchers, self.with_tournament = [], with_tournament
        self._going = threading.Event()
        self._threads = ThreadPoolExecutor(16)

    def __enter__(self):
        try:
            self._open_room([Phone, SocketPhone, SocketPhone], CLASSIC, self._hands)
            self._open_room([SocketPhone, Phone], CHUXIONG, self._hands)
            self._open_room([SocketPhone], SPEED, 2 * self._hands)
            self.bystander = Phone(self.site)
            if self.with_tournament:
                self._open_tournament([SocketPhone, SocketPhone, Phone])
            self._open_idle_tables()
            playing = len(self._rooms) + self.with_tournament
            self.wait_until(lambda: sum(count >= OPENING_MOVES for count in self._moves_by_table().values()) >= playing)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for phone in self._people:
            phone.is_on = False
        self._going.set()
        self._threads.shutdown()
        for phone in self.watchers:
            phone.disconnect()

    @property
    def table_ids(self):
        rounds = self.tournament()["pairings"] if self.with_tournament else []
        return self._rooms + [table for played in rounds for table in played["tables"]]

    def tournament(self):
        return self.bystander.get(f"tournaments/{self.tournament_id}/")

    def go(self):
        """Returns with moves in flight."""
        made = len(self.acknowledged)
        self._going.set()
        self.wait_until(lambda: len(self.acknowledged) >= made + 4)

    def await_a_move_from_everyone(self):
        """Of those who still have a table."""
        since = time.monotonic()

        def all_have_moved():
            moved = {move.phone for move in list(self.acknowledged) if move.seen_at > since}
            return all(phone in moved or person.done() for phone, person in self._people.items())

        self.wait_until(all_have_moved)

    def finish(self):
        self._going.set()
        self.wait_until(lambda: all(person.done() for person in self._people.values()))

    def wait_until(self, check):
        def checked():
            result = check()
            for person in self._people.values():
                if person.done():
                    person.result()  # raises what went wrong for them
            return result

        return eventually(checked, 2 * PATIENCE)

    def _phones(self, kinds):
        return [kind(self.site, web) for web, kind in enumerate(kinds)]

    def _open_room(self, kinds, rules, hands):
        phones = self._phones(kinds)
        self._rooms.append(table_id := open_table(phones, rules, hands=hands))
        for phone in phones:
            self._people[phone] = self._threads.submit(self._play, phone, [table_id])

    def _open_tournament(self, kinds):
        organiser = self.bystander
        club = organiser.post("clubs/", name=f"牌友会{secrets.token_hex(4)}")
        terms = {"club": club["id"], "name": "夜场", "format": "swiss", "rules": SPEED, "clock": CLOCK}
        terms |= {"rounds": 2, "hands_per_round": self._hands, "min_players": 3}
        starts_at = (datetime.now(UTC) + timedelta(minutes=20)).isoformat()
        self.tournament_id = organiser.post("tournaments/", starts_at=starts_at, **terms)["id"]
        route, phones = f"tournaments/{self.tournament_id}/", self._phones(kinds)
        for phone in phones:
            phone.post("clubs/join/", invite_code=club["invite_code"])
            phone.post(f"{route}register/")
            phone.post(f"{route}check-in/")
        organiser.post(f"{route}start/", reason="人齐了")
        for phone in phones:
            self._people[phone] = self._threads.submit(self._play, phone, self._tables_in(route, phone))

    def _open_idle_tables(self):
        """One where a person is slow to move, and one that waits, watched through each web process."""
        self.slow_table = open_table([self.bystander])
        self.wait_until(lambda: 0 in self.bystander.look(self.slow_table)["view"]["turn"])
        self.waiting_table = self.bystander.post("tables/", rules=CLASSIC)["id"]
        self.watchers = self._phones([SocketPhone] * len(self.site.webs))
        for watcher in self.watchers:
            watcher.look(self.waiting_table)

    @staticmethod
    def _tables_in(route, phone):
        while (tournament := phone.get(route))["status"] != "finished":
            if tournament["table"]:
                yield tournament["table"]
                phone.disconnect()
            phone.pause(3 * POLL)

    def _play(self, phone, table_ids):
        try:
            with suppress(HungUp):
                for table_id in table_ids:
                    snapshot = phone.look(table_id)
                    while snapshot["status"] != "finished":
                        on_turn = snapshot["seat"] in snapshot["view"]["turn"]
                        snapshot = self._move(phone, snapshot) if on_turn else phone.await_change(snapshot)
        finally:
            phone.disconnect()

    def _move(self, phone, snapshot):
        table_id, seen_at = snapshot["id"], time.monotonic()
        if not self._going.is_set() and self._moves_by_table()[table_id] >= OPENING_MOVES:
            self._going.wait()
        request = next_request(phone, snapshot)
        phone.pause(self._thinking)
        after = phone.act(table_id, request)
        self.acknowledged.append(Acknowledged(phone, table_id, snapshot["seat"], request, seen_at))
        return after

    def _moves_by_table(self):
        return Counter(move.table_id for move in list(self.acknowledged))
