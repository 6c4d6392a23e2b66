from django.test import Client

from accounts.models import User
from tables.models import Table

ROOM = {"mode": "swap", "preset": "room", "stake": "5", "hands": "6", "clock": "20", "visibility": "public"}


def test_one_tap_puts_an_anonymous_visitor_at_a_table_with_bots(client, db):
    response = client.post("/play/classic/", {"mode": "speed"})
    table = Table.objects.get()
    assert response.url == f"/t/{table.id}/"
    assert (table.status, table.rules["mode"], table.host.is_guest) == ("playing", "speed", True)
    assert table.get_absolute_url() in client.get("/").text


def test_a_room_is_opened_as_the_form_says(client, db):
    client.post("/new/classic/", ROOM)
    table = Table.objects.get()
    assert (table.hand_count, table.clock, table.visibility, table.status) == (6, 20, "public", "waiting")
    assert (table.rules["stake"], table.rules["doubling"], table.options["counter"]) == (5, True, True)


def test_a_bad_room_form_comes_back_as_it_was_typed(client, db):
    response = client.post("/new/classic/", ROOM | {"stake": "500"})
    assert 'value="500"' in response.text
    assert "field-error" in response.text
    assert (Table.objects.count(), User.objects.count()) == (0, 0)


def test_the_lobby_lists_public_tables_with_a_free_seat_and_someone_there(party, client, wait):
    forgotten = party(people=1, ready=False, visibility="public")
    wait(601)
    listed, unlisted = party(people=1, ready=False, visibility="public"), party(people=1, ready=False)
    full = party(ready=False, visibility="public")
    lobby = client.get("/lobby/").text
    assert [table.id in lobby for table in (listed, unlisted, full, forgotten)] == [True, False, False, False]


def test_a_code_seats_you_however_it_is_typed(party, client, make_user):
    table, user = party(people=1, ready=False), make_user()
    client.force_login(user)
    full_width = "".join(chr(ord(digit) + 0xFEE0) for digit in table.row.code)
    assert client.post("/join/", {"code": f" {full_width[:3]} {full_width[3:]}"}).url == f"/t/{table.id}/"
    assert table.row.seats.filter(user=user).exists()


def test_a_wrong_code_is_explained_and_kept(party, client):
    party().finish()
    for typed in ("000000", "", "12\0"):
        assert "没有找到这个房间号" in client.post("/join/", {"code": typed}).text
    assert 'value="000000"' in client.post("/join/", {"code": "000000"}).text


def test_opening_an_invitation_takes_no_seat(party, client):
    table = party(people=1, ready=False)
    assert "邀请你" in client.get(f"/t/{table.id}/").text
    assert (User.objects.count(), table.snapshot()["seats"][1]) == (1, None)


def test_a_guest_plays_from_an_invitation_and_keeps_the_seat_by_signing_up(party, client):
    table = party(people=1, ready=False)
    client.post(f"/t/{table.id}/enter/", {"display_name": "小王"})
    guest = table.snapshot()["seats"][1]
    client.post("/accounts/signup/", {"username": "王五", "password": "a long password"})
    assert (guest["name"], guest["user"]) == ("小王", str(User.objects.get(username="王五").pk))


def test_a_guest_who_asks_to_watch_or_comes_too_late_gets_no_seat(party):
    for table, choice in ((party(people=1, ready=False), {"watch": ""}), (party(), {})):
        seats = table.snapshot()["seats"]
        assert Client().post(f"/t/{table.id}/enter/", choice, follow=True).status_code == 200
        assert table.snapshot()["seats"] == seats


def test_a_name_stays_text(party, client):
    table = party(people=1, ready=False, visibility="public")
    table.users[0].display_name = "<b>x</b></script>"
    table.users[0].save()
    pages = [client.get("/"), client.get(f"/t/{table.id}/")]
    client.force_login(table.users[0])
    for page in [*pages, client.get(f"/t/{table.id}/")]:
        assert "<b>x" not in page.text


def test_unknown_games_and_tables_are_404(client, db):
    assert {client.get(url).status_code for url in ("/new/poker/", "/rules/poker/", "/t/nosuchtable/")} == {404}
