from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.common.errors import Conflict
from tables.services import seating


def code(response):
    return response.status_code, response.json()["code"]


def test_play_starts_when_the_seats_are_full_and_all_are_ready(party):
    table = party(ready=False)
    assert [table.post(seat, "ready").json()["status"] for seat in range(3)] == ["waiting", "waiting", "playing"]
    assert len(table.snapshot(1)["view"]["hand"]) == 17


def test_ready_can_be_taken_back(party):
    table = party(ready=False)
    table.post(0, "ready")
    table.post(0, "ready", ready=False)
    table.post(1, "ready")
    assert table.post(2, "ready").json()["status"] == "waiting"


def test_joining_or_getting_ready_again_changes_nothing(party):
    table = party()
    version = table.snapshot()["version"]
    assert table.post(1, "join").json()["seat"] == 1
    assert table.post(1, "ready").json()["version"] == version


def test_a_latecomer_is_told_why(party, api_client, make_user):
    late = api_client(make_user())
    assert code(late.post(party(ready=False).url("join"))) == (409, "table_full")
    assert code(late.post(party().url("join"))) == (409, "table_started")
    assert code(late.post(party(people=1, ready=False).url("ready"))) == (403, "not_seated")


def test_two_people_racing_for_the_last_seat_do_not_both_get_it(party, make_user):
    table = party(people=2, ready=False)

    def join(user):
        try:
            return bool(seating.join(table.id, user))
        except Conflict:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(join, [make_user() for _ in range(6)])) == 1


def test_the_host_fills_seats_with_bots_and_empties_them(party):
    table = party(people=1, ready=False)
    assert [bool(seat) for seat in table.post(0, "bots", seat=2).json()["seats"]] == [True, False, True]
    assert table.post(0, "vacate", seat=2).json()["seats"][2] is None
    assert code(table.post(0, "bots", seat=0)) == (409, "seat_taken")
    assert code(table.post(0, "vacate", seat=-1)) == (400, "no_such_seat")
    table.post(0, "ready")
    assert table.post(0, "bots").json()["status"] == "playing"


def test_only_the_host_arranges_seats_and_only_before_the_start(party):
    assert code(party(people=2, ready=False).post(1, "bots")) == (403, "not_host")
    assert code(party().post(0, "vacate", seat=1)) == (409, "table_started")


def test_a_host_who_leaves_hands_the_room_on_and_the_last_person_closes_it(party):
    table = party(people=2, bots=1, ready=False)
    assert table.post(0, "leave").json()["host"] == 1
    closed = table.post(1, "leave").json()
    assert (closed["status"], closed["abandoned"], closed["code"]) == ("finished", True, None)


def test_a_room_waits_while_its_host_is_in_another_app(party, wait):
    table = party(people=1, ready=False)
    wait(3600)
    assert table.snapshot()["status"] == "waiting"
    wait(3700)
    assert table.row.status == "waiting"


def test_a_room_that_nobody_looks_at_for_two_hours_closes(party, wait):
    table = party(people=1, ready=False)
    wait(7201)
    assert (table.row.status, table.row.abandoned) == ("finished", True)


def test_a_new_name_shows_at_the_table(party):
    table = party()
    version = table.snapshot()["version"]
    table.users[1].display_name = "阿依·古丽🌸"
    table.users[1].save()
    assert table.snapshot()["seats"][1]["name"] == "阿依·古丽🌸"
    assert table.snapshot()["version"] > version


def test_a_club_table_is_for_its_members(api_client, make_user):
    owner, member, outsider = make_user(), make_user(), make_user()
    club = create_club(owner, "周五牌局")
    add_member(club, member)
    terms = {"rules": {"game": "classic"}, "club": club.pk}
    assert api_client(outsider).post("/api/v1/tables/", terms).status_code == 403
    url = f"/api/v1/tables/{api_client(owner).post('/api/v1/tables/', terms).json()['id']}/"
    for response in (api_client(outsider).get(url), api_client(outsider).post(url + "join/")):
        assert code(response) == (403, "members_only")
    assert api_client(member).post(url + "join/").json()["seat"] == 1
