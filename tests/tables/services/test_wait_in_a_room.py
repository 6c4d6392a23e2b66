"""Ready marks, the host's role and kept seats last only while people are around."""

from datetime import timedelta

from django.conf import settings
from django.test import Client
from django.utils import timezone

from tables.live import presence


def close_socket(table, who, **how):
    connection = presence.Connection(table.id, table.users[who].pk, "socket")
    presence.mark_connected([connection], timedelta(seconds=20))
    presence.mark_disconnected(connection, **how)


def marks(snapshot):
    return [seat["ready"] for seat in snapshot["seats"]]


def page_of(table, user, **options):
    client = Client()
    client.force_login(user)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    return client.get(f"/t/{table.id}/", **options).text


def test_a_room_does_not_start_for_someone_who_has_just_left_its_page(party):
    table = party(ready=False)
    table.post(0, "ready")
    table.post(1, "ready")
    close_socket(table, 1)
    answer = table.post(2, "ready").json()
    assert (answer["status"], marks(answer)) == ("waiting", [True, True, True])
    assert table.post(1, "ready").json()["status"] == "playing"


def test_a_room_starts_by_itself_when_a_ready_player_reconnects(party, wait):
    table = party(ready=False)
    table.post(0, "ready")
    close_socket(table, 0)
    table.post(1, "ready")
    assert table.post(2, "ready").json()["status"] == "waiting"
    wait(1)
    table.snapshot(0)
    wait(5)
    assert table.row.status == "playing"


def test_a_room_does_not_start_for_a_browser_that_went_home_before_its_socket_opened(party, wait, client):
    table = party(ready=False)
    table.post(0, "ready")
    client.force_login(table.users[0])
    for _ in range(2):
        client.get("/")
        wait(6)
    table.post(1, "ready")
    answer = table.post(2, "ready").json()
    assert (answer["status"], marks(answer)) == ("waiting", [False, True, True])


def test_a_dropped_socket_was_last_seen_when_it_went_silent_but_keeps_its_grace(party, wait):
    table = party(ready=False)
    table.post(0, "ready")
    wait(30)
    close_socket(table, 0, silent_for=timedelta(seconds=10))
    assert presence.last_seen(table.row.seats.first()) == timezone.now() - timedelta(seconds=10)
    wait(6)
    assert marks(table.snapshot(1)) == [True, False, False]


def test_a_ready_mark_outlasts_a_reload_but_not_an_absence(party, wait):
    table = party(ready=False)
    table.post(1, "ready")
    table.post(2, "ready")
    close_socket(table, 1)
    close_socket(table, 2)
    wait(6)
    table.snapshot(1)
    wait(6)
    assert marks(table.snapshot()) == [False, True, False]


def test_a_client_that_polls_stays_ready_until_it_stops(party, wait):
    table = party(ready=False)
    table.post(0, "ready")
    table.post(1, "ready")
    for _ in range(3):
        wait(55)
        table.snapshot(0)
        table.clients[1].get("/api/v1/tables/")
    assert marks(table.snapshot(2)) == [True, True, False]
    wait(61)
    assert marks(table.snapshot(2)) == [False, False, False]


def test_checking_a_room_changes_nothing_while_all_are_there(party, wait):
    table = party(ready=False)
    version = table.post(0, "ready").json()["version"]
    wait(30)
    assert table.row.version == version


def test_the_room_passes_to_someone_who_is_there(party, wait):
    table = party(ready=False)
    close_socket(table, 0)
    wait(50)
    assert table.snapshot(2)["host"] == 0
    wait(15)
    assert table.snapshot(2)["host"] == 2
    assert table.post(2, "vacate", seat=0).status_code == 200


def test_a_room_whose_people_have_all_gone_closes_as_idle(party, wait):
    table = party(ready=False)
    wait(7201)
    assert table.snapshot()["closure"] == "idle"


def test_a_removed_player_is_told_and_must_wait(party, wait):
    table = party(ready=False)
    assert table.post(0, "vacate", seat=1).json()["removed_until"] is None
    assert table.snapshot(1)["removed_until"] is not None
    assert table.post(1, "join").json()["code"] == "removed_by_host"
    assert table.clients[1].post("/api/v1/tables/join/", {"code": table.row.code}).json()["seat"] is None
    wait(301)
    answer = table.post(1, "join").json()
    assert (answer["seat"], answer["removed_until"]) == (1, None)


def test_opening_the_page_takes_back_a_seat_that_was_left(party):
    table = party()
    table.post(1, "leave")
    page_of(table, table.users[1])
    seat = table.snapshot()["seats"][1]
    assert (seat["left"], seat["auto_play"]) == (False, False)


def test_the_room_shows_its_length_and_warns_of_a_link_that_no_phone_can_open(party):
    table = party(people=1, ready=False, hands=6, clock=20)
    page = page_of(table, table.users[0], HTTP_HOST="127.0.0.1:8000")
    assert "<dt>Hands</dt><dd>6</dd>" in page
    assert "<dt>Seconds for a turn</dt><dd>20</dd>" in page
    assert "only this computer" in page
    assert "only this computer" not in page_of(table, table.users[0])


def test_two_people_with_one_name_are_told_apart(party):
    table = party(people=2, ready=False)
    for user in table.users:
        user.display_name = "张伟"
        user.save()
    assert [seat["name"] for seat in table.snapshot()["seats"][:2]] == [f"张伟 #{user.pk}" for user in table.users]


def test_a_rematch_keeps_seats_for_a_while(party, wait, make_user, api_client):
    table, outsider = party(visibility="public"), api_client(make_user())
    table.finish()
    rematch = table.post(1, "rematch").json()
    join = f"/api/v1/tables/{rematch['id']}/join/"
    assert rematch["kept_for"] == [table.users[0].display_name, None, table.users[2].display_name]
    assert outsider.post(join).json()["code"] == "seats_kept"
    assert outsider.get("/api/v1/lobby/").json()["results"] == []
    assert table.post(2, "rematch").json()["seat"] == 2
    wait(121)
    assert outsider.post(join).json()["seat"] == 0


def test_someone_is_said_to_wait_only_while_they_do(party, wait):
    table = party()
    table.finish()
    rematch = table.post(1, "rematch").json()["id"]
    assert [table.snapshot(who)["rematch_waiting"] for who in range(3)] == [True, False, True]
    table.clients[1].post(f"/api/v1/tables/{rematch}/leave/")
    assert not table.snapshot()["rematch_waiting"]

    table.post(2, "rematch")
    assert table.snapshot()["rematch_waiting"]
    wait(61)
    assert not table.snapshot()["rematch_waiting"]

    for who in range(3):
        table.post(who, "rematch")
    assert not table.snapshot()["rematch_waiting"]


def test_a_rematch_takes_spectators_along_but_no_reader_of_a_replay(party, make_user, api_client):
    table, spectator, outsider = party(), api_client(make_user()), api_client(make_user())
    spectator.get(table.url())
    table.finish()
    outsider.get(table.url())
    rematch = table.post(0, "rematch").json()["id"]
    assert [client.get(table.url()).json()["rematch"] for client in (spectator, outsider)] == [rematch, None]


def test_someone_who_gave_up_a_seat_is_still_taken_along(party):
    table = party(ready=False)
    table.post(2, "leave")
    table.post(0, "bots")
    table.post(0, "ready")
    table.post(1, "ready")
    table.finish()
    assert table.post(0, "rematch").json()["id"] == table.snapshot(2)["rematch"]
