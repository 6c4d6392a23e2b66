from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.clubs.models import Club, RosterEntry
from accounts.clubs.services import clubs, members
from accounts.signals import account_erasing, account_exporting
from tables.live import table as live_table
from tables.models import Hand, Seat
from tests.support.party import Party
from tests.support.tasks import lose_tasks
from tournaments.models import Entry, Tournament

PASSWORD = "bomb-and-rocket"
CONFIRMED = {"current_password": PASSWORD}


@pytest.fixture
def member(make_user):
    return make_user("张三", PASSWORD)


@pytest.fixture
def app(api_client, member):
    return api_client(member)


@pytest.fixture
def table(transactional_db, settings, api_client, make_user, member):
    settings.DIZHU_PACE = 0
    lose_tasks()
    party = Party([member, make_user(), make_user()], api_client, rules={"game": "classic"}, hands=1)
    for seat in range(3):
        party.post(seat, "ready")
    return party


def plan_tournament(app, club):
    starts_at = (timezone.now() + timedelta(hours=1)).isoformat()
    plan = {"name": "周赛", "format": "swiss", "rules": {"game": "classic"}, "starts_at": starts_at, "weekly": True}
    return app.post("/api/v1/tournaments/", {"club": club.pk, **plan}).json()["id"]


def test_the_display_name_is_changed_by_post(app):
    assert app.post("/api/v1/me/", {"display_name": "老张"}).json()["display_name"] == "老张"
    assert app.post("/api/v1/me/", {"display_name": "\u200b"}).json()["code"] == "invalid_display_name"
    assert app.get("/api/v1/me/").json()["display_name"] == "老张"


def test_a_bot_registers_as_one_but_not_from_a_guest(api_client, make_user):
    body = {"username": "robot", "password": PASSWORD, "is_bot": True}
    guest = api_client(make_user(is_guest=True))
    assert guest.post("/api/v1/auth/register/", body).json()["code"] == "guest_cannot_be_bot"
    assert api_client().post("/api/v1/auth/register/", body).json()["user"]["is_bot"] is True


def test_a_fresh_account_becomes_a_bot_for_good(app):
    assert app.post("/api/v1/me/bot/", {"current_password": "wrong"}).json()["code"] == "wrong_password"
    assert app.post("/api/v1/me/bot/", CONFIRMED).json()["is_bot"] is True
    assert app.post("/api/v1/me/", {"display_name": "", "is_bot": False}).json()["is_bot"] is True


def test_nobody_becomes_a_bot_once_dealt_in(table, app):
    assert app.post("/api/v1/me/bot/", CONFIRMED).json()["code"] == "already_played"


def test_an_export_holds_a_hand_only_once_it_is_released(table, app, member):
    assert app.get("/api/v1/me/export/").json()["hands"] == []
    totals = table.finish()["totals"]
    download = app.get("/api/v1/me/export/")
    assert download["Content-Disposition"].startswith("attachment")
    export = download.json()
    assert [hand["deal"] for hand in export["hands"]] == [record["deal"] for record in table.records()]
    assert [entry["amount"] for entry in export["ledger"]] == [totals[0]]
    assert member.password not in download.text
    Hand.objects.update(released=False)
    assert app.get("/api/v1/me/export/").json()["hands"] == []


def test_an_export_holds_clubs_tournaments_and_what_other_apps_add(app, client, member):
    def add_a_section(user, **_):
        return {"pets": [user.username]}

    tournament_id = plan_tournament(app, clubs.create_club(member, "牌友会"))
    app.post(f"/api/v1/tournaments/{tournament_id}/register/")
    account_exporting.connect(add_a_section)
    client.force_login(member)
    export = client.get("/accounts/export/").json()
    account_exporting.disconnect(add_a_section)
    assert [(club["name"], club["role"]) for club in export["clubs"]] == [("牌友会", "owner")]
    assert [(event["id"], event["entry"]) for event in export["tournaments"]] == [(tournament_id, "registered")]
    assert (export["profile"]["username"], export["pets"]) == ("张三", ["张三"])


def test_exports_are_limited(app):
    assert [app.get("/api/v1/me/export/").status_code for _ in range(6)] == [200] * 5 + [429]


def test_deleting_needs_the_password_and_frees_the_name(api_client, app, member):
    def note(user, **_):
        erased.append(user.username)

    erased = []
    account_erasing.connect(note)
    assert app.post("/api/v1/me/delete/", {}).json()["code"] == "wrong_password"
    assert app.post("/api/v1/me/delete/", CONFIRMED).status_code == 204
    account_erasing.disconnect(note)
    assert (erased, app.get("/api/v1/me/").status_code) == (["张三"], 401)
    again = api_client().post("/api/v1/auth/register/", {"username": "张三", "password": PASSWORD})
    assert again.json()["user"]["id"] != str(member.pk)


def test_a_seat_at_a_damaged_table_does_not_stand_in_the_way(table, app):
    Hand.objects.update(deal={})
    live_table._cache.clear()
    assert app.post("/api/v1/me/", {"display_name": "三哥"}).json()["display_name"] == "三哥"
    assert app.post("/api/v1/me/delete/", CONFIRMED).status_code == 204


def test_a_post_without_its_final_slash_stays_a_post(app):
    answer = app.post("/api/v1/me", {"display_name": "三哥"})
    assert (answer.status_code, answer.url) == (308, "/api/v1/me/")


def test_the_others_finish_the_hand_and_keep_it(table, app, member):
    app.post("/api/v1/me/delete/", CONFIRMED)
    assert Seat.objects.get(user=member).auto_play
    table.clients[0] = table.clients[1]  # the party reads the table through its first client
    final = table.finish()
    assert sum(final["totals"]) == 0
    assert table.records()[-1]["players"][0]["user"] == str(member.pk)
    assert "张三" not in str(final)


def test_a_table_that_has_finished_loses_the_name_at_once(table, app):
    assert "张三" in str(table.finish())
    app.post("/api/v1/me/delete/", CONFIRMED)
    assert "张三" not in str(table.snapshot(1))


def test_clubs_and_tournaments_are_left(api_client, app, make_user, member):
    owner = make_user()
    club = clubs.create_club(owner, "牌友会")
    members.add_member(club, member)
    RosterEntry.objects.create(club=club, user=member, name="张三")
    app.post(f"/api/v1/tournaments/{plan_tournament(api_client(owner), club)}/register/")
    assert app.post("/api/v1/me/delete/", CONFIRMED).status_code == 204
    assert (Entry.objects.get().status, club.memberships.get().user, club.roster.count()) == ("withdrawn", owner, 0)


def test_an_owner_hands_the_club_over_first(app, client, make_user, member):
    club, heir = clubs.create_club(member, "牌友会"), make_user()
    members.add_member(club, heir)
    refused = app.post("/api/v1/me/delete/", CONFIRMED)
    assert (refused.status_code, refused.json()["code"]) == (409, "owner_must_transfer")
    client.force_login(member)
    assert "牌友会" in refused.json()["message"]
    assert client.get("/accounts/delete/").context["to_hand_over"] == [club]
    members.transfer(club, member, heir.pk)
    assert client.post("/accounts/delete/", CONFIRMED).url == "/"
    assert club.memberships.get().user == heir


def test_a_club_that_nobody_can_take_over_closes(api_client, app, make_user, member):
    club = clubs.create_club(member, "牌友会", admission="open")
    members.add_member(club, make_user(is_guest=True))
    plan_tournament(app, club)
    assert app.post("/api/v1/me/delete/", CONFIRMED).status_code == 204
    closed = Club.objects.get()
    assert not closed.is_findable
    invited = api_client(make_user()).post("/api/v1/clubs/join/", {"invite_code": club.invite_code})
    assert invited.json()["code"] == "club_closed"
    assert Tournament.objects.get().status == "cancelled"


def test_a_guest_deletes_without_a_password(client, make_user):
    guest = make_user(is_guest=True)
    client.force_login(guest)
    assert client.post("/accounts/delete/").url == "/"
    guest.refresh_from_db()
    assert (guest.is_active, guest.display_name) == (False, "已注销用户")
