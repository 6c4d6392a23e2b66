"""Some people at one table, driven through the REST API."""

import secrets

from tables.models import Hand, Table
from tests.tasks import work_off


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
        """The next seat plays its best hint, but bids where it can, so that no deal is passed out."""
        seat = self.turn[0]
        hints = self.hints(seat)
        response = self.act(seat, next((hint for hint in hints if hint["type"] == "bid"), hints[0]))
        assert response.status_code == 200, response.json()

    def pass_out(self):
        for _ in range(3):
            assert self.act(self.turn[0], {"type": "pass"}).status_code == 200

    def play_hand(self):
        """People only: to the last card, and no further."""
        while self.turn:
            self.step()

    def finish(self):
        work_off()
        while self.snapshot()["status"] != "finished":
            self.step()
            work_off()
        return self.snapshot()
