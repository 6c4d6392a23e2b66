"""A club's tournament, directed through the REST API and played through the tables' services."""

from collections import Counter
from datetime import timedelta

import time_machine
from django.conf import settings
from django.db.models import F
from django.test import override_settings
from django.utils import timezone

from accounts.clubs.services.members import add_member
from tables.live import presence
from tables.live.table import current
from tables.models import Hand, Seat
from tests.support.party import take_turn
from tests.support.tasks import work_off
from tournaments.models import Entry, Tournament
from tournaments.services import entries


class Night:
    LEAD = 600

    def __init__(self, club, organiser, make_user, api_client, wait, terms):
        self.club, self.organiser, self.wait, self.players = club, organiser, wait, []
        self._make_user, self._api_client, self._clients = make_user, api_client, {}
        self.terms = {
            "club": club.pk,
            "name": "周五夜场",
            "rules": {"game": "classic", "mode": "speed"},
            "rounds": 2,
            "hands_per_round": 1,
            "starts_at": (timezone.now() + timedelta(seconds=self.LEAD)).isoformat(),
            **terms,
        }
        created = self.create()
        assert created.status_code == 201, created.json()
        self.id = created.json()["id"]

    def add_member(self):
        self.players.append(self._make_user())
        add_member(self.club, self.players[-1])
        return self.players[-1]

    def client(self, user=None):
        user = user or self.organiser
        if user not in self._clients:
            self._clients[user] = self._api_client(user, HTTP_ACCEPT_LANGUAGE="en")
        return self._clients[user]

    def create(self, user=None, **changes):
        return self.client(user).post("/api/v1/tournaments/", self.terms | changes)

    def url(self, route=""):
        return f"/api/v1/tournaments/{self.id}/{route and route + '/'}"

    def get(self, route="", user=None):
        response = self.client(user).get(self.url(route))
        assert response.status_code == 200, response.json()
        return response.json()

    def post(self, route, user=None, /, **body):
        return self.client(user).post(self.url(route), body)

    def do(self, route, user=None, /, **body):
        response = self.post(route, user, **body)
        assert response.status_code == 200, response.json()
        return response.json()

    def rule(self, route, **body):
        return self.do(route, reason="网络故障", **body)

    def refusal(self, route, user=None, /, **body):
        response = self.post(route, user, **{"reason": "网络故障", **body})
        assert 400 <= response.status_code < 500, response.json()
        return response.json()["code"]

    def check_in(self, *users):
        for user in users:
            entries.check_in(self.id, user)

    def check_in_everybody(self):
        """In one statement, for a large field."""
        present = {"tournament_id": self.id, "status": Entry.Status.CHECKED_IN, "checked_in_at": timezone.now()}
        Entry.objects.bulk_create(Entry(user=player, **present) for player in self.players)
        Tournament.objects.filter(id=self.id).update(version=F("version") + 1)

    def start_with_everybody(self):
        self.check_in_everybody()
        self.wait(self.LEAD)

    @property
    def row(self):
        return Tournament.objects.get(id=self.id)

    def status_of(self, user):
        return self.row.entries.get(user=user).status

    def tables(self, round_number=None):
        rounds = self.get()["pairings"]
        return rounds[round_number - 1 if round_number else -1]["tables"]

    def seated(self, round_number=None):
        seats = Seat.objects.filter(table__in=self.tables(round_number)).exclude(user=None)
        return {seat.user for seat in seats}

    def scores(self):
        return {line["user"]["id"]: line["score"] for line in self.get()["standings"]}

    def hands(self):
        return Hand.objects.filter(table__round_table__round__tournament=self.id, counts=True)

    def recount(self):
        """Everybody's points, from nothing but the hands' records."""
        points = Counter()
        for record in (hand.record() for hand in self.hands().filter(voided=False, released=True)):
            for player, score in zip(record["players"], record["scores"], strict=True):
                points[player["user"]] += score
        return {user: points[user] for user in self.scores()}

    def play_table(self, table_id, *, hands=None, absent=()):
        """Until it has finished, or played so many hands. The absent run out of time."""
        while (live := current(table_id)).table.status == "playing" and live.table.hands_played != hands:
            people = [seat for seat in live.to_act if not seat.is_automatic]
            if present := [seat for seat in people if seat.user not in absent]:
                take_turn(live, present[0])
            elif people:
                self.wait_with(set(self.players) - set(absent), live.table.clock)
            else:
                self.wait(settings.DIZHU_PACE)
        work_off()

    def wait_with(self, present, seconds):
        """While time passes, these players keep a page open."""
        with time_machine.travel(timezone.now() + timedelta(seconds=seconds), tick=False):
            presence.mark_on_site([player.pk for player in present])
        self.wait(seconds)

    def play_round(self, **options):
        for table_id in self.tables():
            self.play_table(table_id, **options)

    def play_round_into_a_break(self):
        with override_settings(DIZHU_PACE=1):
            self.play_round()

    def play_to_the_end(self, **options):
        for _ in range(self.row.round_count - self.row.round_number + 1):
            self.play_round(**options)
        return self.get()
