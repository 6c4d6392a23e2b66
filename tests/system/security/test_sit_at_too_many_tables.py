import pytest

from accounts.common import bounds
from tables.models import Table

CLASSIC = {"rules": {"game": "classic"}}


@pytest.fixture(autouse=True)
def _two_tables_each(monkeypatch):
    monkeypatch.setattr(bounds, "TABLES_PER_ACCOUNT", 2)


def open_table(client, route="", **terms):
    return client.post(f"/api/v1/tables/{route}", CLASSIC | terms).json()


def test_one_more_is_refused_by_every_way_in_until_a_table_is_left(transactional_db, make_user, api_client):
    client, theirs = api_client(make_user()), open_table(api_client(make_user()))
    waiting, playing = open_table(client), open_table(client, "against-bots/")

    answers = [
        open_table(client),
        open_table(client, "against-bots/"),
        client.post(f"/api/v1/tables/{theirs['id']}/join/").json(),
        client.post("/api/v1/tables/join/", {"code": theirs["code"]}).json(),
    ]

    assert [answer["code"] for answer in answers] == ["too_many_tables"] * 4
    assert Table.objects.count() == 3
    assert client.post(f"/api/v1/tables/{waiting['id']}/join/").json()["seat"] == 0
    client.post(f"/api/v1/tables/{playing['id']}/leave/")
    assert client.post(f"/api/v1/tables/{theirs['id']}/join/").json()["seat"] == 1


def test_a_tournament_seats_a_player_who_is_at_the_limit(plan_night):
    night = plan_night(3)
    night.check_in(*night.players)
    night.wait(night.LEAD - 1)
    client = night.client(night.players[0])
    assert [open_table(client).get("status") for _ in range(3)] == ["waiting", "waiting", None]

    night.wait(1)

    assert night.seated() == set(night.players)
