"""Tables with chosen cards. The product has no way to choose them, so this rewrites the test server's database."""

import json
import secrets
import sqlite3
from contextlib import closing

CLASSIC = {"game": "classic"}
HAPPY = CLASSIC | {"bidding": "rob", "raises": "everyone", "open_hand": True}
CHUXIONG = {"game": "chuxiong"}

# With the kitty it makes twenty cards that one chain and a few small plays get rid of.
STRONG_HAND = "D X 2s Ah Ac Ks Kh Kd Qs Js Ts 9h 8c 7d 6s 4h 3c"
KITTY = "Qh 5d 3s"


class StackedTable:
    """One hand among people, any of whom a test can move through the API. Cards not named are shared out evenly."""

    def __init__(self, server, rules, hands=(), kitty="", *, first=0, wild=None, **terms):
        self.clients = [server.register() for _ in range(rules.get("players", 3))]
        self.id = self.clients[0].post("tables/", rules=rules, hands=1, clock=600, **terms)["id"]
        for client in self.clients[1:]:
            client.post(f"tables/{self.id}/join/")
        for client in self.clients:
            client.post(f"tables/{self.id}/ready/")
        self._stack(server.home / "dizhu.sqlite3", hands, kitty, {"first": first} | ({"wild": wild} if wild else {}))

    def show_on(self, phone, seat=0):
        phone.log_in_as(self.clients[seat])
        phone.table.open(self.id)

    def snapshot(self, seat=0):
        return self.clients[seat].get(f"tables/{self.id}/")

    def act(self, seat, kind, value=None, *, cards=None):
        details = {"value": value, "cards": cards and cards.split()}
        action = {"type": kind} | {name: detail for name, detail in details.items() if detail is not None}
        request = {"id": secrets.token_hex(8), "turn_id": self.snapshot(seat)["turn_id"], "action": action}
        self.clients[seat].post(f"tables/{self.id}/actions/", **request)

    def auto_play(self, *seats):
        for seat in seats:
            self.clients[seat].post(f"tables/{self.id}/auto-play/")

    def _stack(self, database, hands, kitty, drawn):
        with closing(sqlite3.connect(database, timeout=60)) as connection, connection:
            [[stored]] = connection.execute("SELECT deal FROM tables_hand WHERE table_id = ?", [self.id])
            deal = _rearranged(json.loads(stored), hands, kitty) | drawn
            # A new id and a new version make the server drop what it has cached.
            connection.execute(
                "UPDATE tables_hand SET deal = ?, client_randomness = '[]', id = (SELECT max(id) + 1 FROM tables_hand)"
                " WHERE table_id = ?",
                [json.dumps(deal), self.id],
            )
            connection.execute("UPDATE tables_table SET version = version + 1 WHERE id = ?", [self.id])


def _rearranged(deal, hands, kitty):
    dealt = [*deal["hands"], deal["kitty"]]
    piles = [cards.split() for cards in [*hands, *[""] * (len(deal["hands"]) - len(hands)), kitty]]
    rest = sorted(card for pile in dealt for card in pile)
    for card in (card for pile in piles for card in pile):
        rest.remove(card)
    while rest:
        for pile, full in zip(piles, dealt, strict=True):
            if len(pile) < len(full):
                pile.append(rest.pop())
    return deal | {"hands": piles[:-1], "kitty": piles[-1]}
