"""Some people at one table, driven through the REST API. Whole hands take the shorter way, through the services."""

import secrets

from engine.record import encode
from tables.live import play
from tables.live.table import current
from tables.models import Hand, Table
from tests.support.tasks import work_off


class Party:
    def __init__(self, users, api_client, table_id=None, **terms):
        self.users = users
        self.clients = [api_client(user) for user in users]
        self.id = table_id or self.clients[0].post("/api/v1/tables/", terms).json()["id"]
        for seat in range(len(users)):
            self.post(seat, "join")

    def url(self, route=""):
        return f"/api/v1/tables/{self.id}/{route and route + '/'}"

    def post(self, who, route, **body):
        return self.clients[who].post(self.url(route), body)

    def snapshot(self, who=0):
        return self.clients[who].get(self.url()).json()

    def hints(self, who):
        return self.clients[who].get(self.url("hints")).json()["actions"]

    def records(self):
        return self.clients[0].get(self.url("hands")).json()["results"]

    @property
    def turn(self):
        return self.snapshot()["view"]["turn"]

    @property
    def row(self):
        return Table.objects.get(id=self.id)

    @property
    def hand(self):
        return Hand.objects.filter(table=self.id).latest("deal_number")

    def act(self, who, action, **envelope):
        envelope = {"id": secrets.token_hex(8), "turn_id": self.snapshot(who)["turn_id"], **envelope}
        return self.post(who, "actions", action=action, **envelope)

    def step(self):
        snapshot = self.snapshot()
        seat = snapshot["view"]["turn"][0]
        request = {"id": secrets.token_hex(8), "turn_id": snapshot["turn_id"], "action": _choice(self.hints(seat))}
        response = self.post(seat, "actions", **request)
        assert response.status_code == 200, response.json()

    def pass_out(self):
        for _ in range(3):
            assert self.act(self.turn[0], {"type": "pass"}).status_code == 200

    def play_hand(self):
        """People only: to the last card, and no further."""
        while (live := current(self.id)).to_act:
            take_turn(live, live.to_act[0])

    def finish(self):
        play_out(self.id)
        work_off()
        return self.snapshot()


def play_out(table_id):
    while (live := current(table_id)).table.status != Table.Status.FINISHED:
        if people := [seat for seat in live.to_act if not seat.is_automatic]:
            take_turn(live, people[0])
        else:
            version = live.table.version
            work_off()
            assert current(table_id).table.version > version, "nobody can move"


def take_turn(live, seat):
    action = _choice(encode(live.game.hints(live.view_from(seat))))
    play.act(live.table.id, seat.user, request_id=secrets.token_hex(8), turn_id=live.turn_id, action=action)


def _choice(hints):
    """The best hint, but a bid where one is offered, so that no deal is passed out."""
    return next((hint for hint in hints if hint["type"] in ("bid", "call")), hints[0])
