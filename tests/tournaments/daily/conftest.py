from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from config.schedule import job
from tests.support.tasks import lose_tasks
from tests.tournaments.daily.playing import play_deals
from tournaments.daily.models import Day

NOON = datetime(2027, 3, 5, 4, tzinfo=UTC)  # in Shanghai


@pytest.fixture(autouse=True)
def clock(transactional_db, settings):
    settings.DIZHU_PACE = 0
    with time_machine.travel(NOON, tick=False) as stopped:
        yield stopped
    lose_tasks()


@pytest.fixture
def after_midnight(clock):
    """`after_midnight(minutes)` moves to that time of 6 March, or of `day`, and runs the job that closes days."""

    def move_on(minutes=1, day=6):
        clock.move_to(NOON + timedelta(days=day - 6, hours=12, minutes=minutes))
        if (closing := job("daily")).only_when():
            closing.function()

    return move_on


class Player:
    def __init__(self, user, client):
        self.user, self.client = user, client

    def start(self, game="classic"):
        response = self.client.post("/api/v1/daily/", {"game": game})
        assert response.status_code == 200, response.json()
        self.table = response.json()["id"]
        return response.json()

    def finish(self, game="classic", **how):
        return play_deals(self.start(game)["id"], **how).seats[0].total

    def daily(self, **query):
        return self.client.get("/api/v1/daily/", {"game": "classic", **query}).json()

    def at_table(self, route="", method="get", table=None, **body):
        return getattr(self.client, method)(f"/api/v1/tables/{table or self.table}/{route and route + '/'}", body)


@pytest.fixture
def player(make_user, api_client):
    def make(*name, **fields):
        user = make_user(*name, **fields)
        return Player(user, api_client(user))

    return make


@pytest.fixture
def play_par():
    return lambda: play_deals(Day.objects.latest("pk").par_table_id).seats[0].total
