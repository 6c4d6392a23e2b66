import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator

from accounts.common import codes
from accounts.common.errors import Conflict, Forbidden
from accounts.models import Sanction, User
from accounts.sanctions.services import set_moderator
from accounts.services import tokens
from accounts.site.models import AuditEntry, SiteSettings
from accounts.site.selectors import cache_settings, current_settings
from config.asgi import application
from config.schedule import job
from tables.matching.models import Ticket
from tables.models import Seat

PASSWORD = "bomb-and-rocket"
DAY = 24 * 3600


@pytest.fixture
def member(transactional_db, make_user):
    return make_user("张三", PASSWORD, recovery_digest=codes.digest("CODE"))


@pytest.fixture
def log_in(api_client):
    return lambda password=PASSWORD: api_client().post(
        "/api/v1/auth/login/", {"username": "张三", "password": password}
    )


@pytest.fixture
def lift(desk):
    return lambda kind: desk.post(f"/moderation/sanctions/{Sanction.objects.filter(kind=kind).last().pk}/lift/")


def test_a_muted_person_is_told_why_and_plays_on_until_it_ends(party, sanction, wait):
    table = party()
    sanction(table.users[1], "mute", lasting="1")

    for words in ({"text": "喂"}, {"preset": "hello"}):
        refusal = table.post(1, "chat", **words).json()
        assert (refusal["code"], "辱骂他人" in refusal["message"]) == ("muted", True)
    assert table.clients[1].get(table.url("chat/terms")).json()["notice"] == refusal["message"]
    assert table.post(0, "chat", text="喂").status_code == 201
    assert not Seat.objects.get(user=table.users[1]).auto_play
    wait(3600)
    assert table.post(1, "chat", text="喂").status_code == 201


def test_the_word_filter_stops_a_line(party):
    table, before = party(), current_settings()
    cache_settings(SiteSettings(blocked_words="笨蛋"))
    try:
        assert table.post(0, "chat", text="大笨 蛋").json()["code"] == "blocked_word"
        assert table.post(0, "chat", text="大家好").status_code == 201
    finally:
        cache_settings(before)


def test_a_rename_shows_at_the_table_and_holds_until_lifted(party, sanction, lift, browser_of):
    table = party()
    person = table.users[1]
    browser = browser_of(person)

    sanction(person, "rename", display_name="新名字")

    assert "新名字" in str(table.snapshot()["seats"][1])
    assert "辱骂他人" in browser.post("/accounts/profile/", {"display_name": "坏名字"}).context["form"].errors.as_text()
    assert User.objects.get(pk=person.pk).display_name == "新名字"
    lift("rename")
    browser.post("/accounts/profile/", {"display_name": "好名字"})
    assert User.objects.get(pk=person.pk).display_name == "好名字"


def test_a_renamed_guest_cannot_get_round_it_by_signing_up(make_user, sanction, api_client):
    guest = make_user("guest:1", display_name="坏名字", is_guest=True)
    client, account = api_client(guest), {"username": "李四", "password": PASSWORD}
    sanction(guest, "rename")

    assert client.post("/api/v1/auth/register/", {**account, "display_name": "坏名字"}).json()["code"] == "name_locked"
    assert client.post("/api/v1/auth/register/", account).json()["user"]["display_name"].startswith("玩家")


@pytest.mark.parametrize(("kind", "code"), [("suspension", "suspended"), ("ban", "banned")])
def test_every_way_in_closes_says_why_and_opens_again(
    member, sanction, lift, log_in, api_client, browser_of, kind, code
):
    app, browser = api_client(member), browser_of(member)
    account = {"username": "张三", "password": PASSWORD}

    sanction(member, kind)

    recovery = api_client().post("/api/v1/auth/recover/", {**account, "recovery_code": "CODE"})
    for answer in (app.get("/api/v1/me/"), log_in(), recovery):
        assert (answer.status_code, answer.json()["code"]) == (403, code)
        assert "辱骂他人" in answer.json()["message"]
    assert log_in("a-wrong-guess").json()["code"] == "invalid_credentials"
    assert "辱骂他人" in browser_of().post("/accounts/login/", account).text
    assert browser.get("/api/v1/me/").status_code in (401, 403)
    lift(kind)
    assert [answer.status_code for answer in (app.get("/api/v1/me/"), browser.get("/api/v1/me/"), log_in())] == [
        200
    ] * 3


def test_a_barred_guests_browser_is_told_why(make_user, sanction, browser_of):
    guest = make_user("guest:1", is_guest=True)
    browser = browser_of(guest)
    assert browser.get("/").status_code == 200

    sanction(guest, "suspension")

    page = browser.get("/")
    assert (page.status_code, "辱骂他人" in page.text) == (403, True)
    assert browser.get("/api/v1/me/").json()["code"] == "suspended"


def test_a_ban_closes_an_open_socket_and_refuses_the_next(party, sanction):
    table = party()
    headers = [(b"authorization", f"Bearer {tokens.issue(table.users[1])}".encode())]

    async def what_follows(socket):
        heard = [await socket.receive_output(30)]
        while heard[-1]["type"] != "websocket.close":
            heard.append(await socket.receive_output(30))
        await socket.disconnect(timeout=30)
        return heard

    async def scene():
        first, second = (WebsocketCommunicator(application, f"/ws/v1/tables/{table.id}/", headers) for _ in range(2))
        await first.connect(30)
        assert (await first.receive_json_from(30))["type"] == "snapshot"
        await sync_to_async(sanction)(table.users[1], "ban")
        assert (await what_follows(first))[-1]["code"] == 4401
        await second.send_input({"type": "websocket.connect"})
        assert "snapshot" not in str(await what_follows(second))

    async_to_sync(scene)()


def test_the_seat_goes_to_auto_play_and_the_others_finish(party, sanction):
    table = party()

    sanction(table.users[2], "ban")

    assert Seat.objects.get(user=table.users[2]).auto_play
    assert table.finish()["status"] == "finished"


def test_a_waiting_seat_and_a_ticket_are_given_up(party, sanction):
    table = party(ready=False)
    Ticket.objects.create(user=table.users[1], game="classic", variant="points", rating=1500)

    sanction(table.users[1], "suspension")

    assert not Seat.objects.filter(user=table.users[1]).exists()
    assert not Ticket.objects.exists()


def test_a_suspension_ends_by_itself_but_not_a_ban_beside_it(member, make_user, sanction, wait):
    banned = make_user()
    for person in (member, banned):
        sanction(person, "suspension")
    sanction(banned, "ban", lasting="")

    for seconds, barred in ((DAY - 1, {member, banned}), (1, {banned})):
        wait(seconds)
        job("sanctions").tick()
        assert set(User.objects.filter(is_active=False)) == barred


def test_a_ban_lasts_as_long_as_was_chosen(member, sanction, wait, log_in):
    sanction(member, "ban", lasting="1")
    assert log_in().json()["code"] == "banned"

    wait(3600)
    job("sanctions").tick()

    assert User.objects.get(pk=member.pk).is_active
    assert log_in().status_code == 200


@pytest.mark.parametrize("kind", ["suspension", "ban"])
def test_a_barred_players_profile_is_hidden_until_it_is_lifted(member, moderator, sanction, lift, browser_of, kind):
    paths = [f"/players/{member.pk}/"]
    paths += [f"/api/v1/users/{member.pk}/{part}/?game=classic" for part in ("ratings", "rating-chart", "history")]
    reader = browser_of(moderator)

    sanction(member, kind)
    assert {reader.get(path).status_code for path in paths} == {404}
    lift(kind)
    assert {reader.get(path).status_code for path in paths} == {200}


def test_a_banned_player_exports_by_cookie_token_or_password(member, sanction, api_client, browser_of):
    app, browser, url = api_client(member), browser_of(member), "/accounts/export/by-password/"
    sanction(member, "ban")

    assert 'href="/accounts/export/"' in browser.get("/").text
    by_password = browser_of().post(url, {"username": "张三", "password": PASSWORD})
    api = "/api/v1/me/export/"
    for answer in (browser.get("/accounts/export/"), browser.get(api), app.get(api), by_password):
        assert (answer.json()["profile"]["username"], answer.json()["sanctions"][0]["kind"]) == ("张三", "ban")
    assert browser_of().post(url, {"username": "张三", "password": "a-wrong-guess"}).context["form"].errors


def test_a_session_that_a_new_password_ended_exports_nothing(member, sanction, browser_of):
    browser = browser_of(member)
    member.set_password("another-password")
    member.save()
    sanction(member, "ban")

    assert browser.get("/accounts/export/").url.startswith("/accounts/login/")
    assert browser.get("/api/v1/me/export/").status_code == 401


def test_a_banned_guests_browser_logs_out(make_user, sanction, browser_of):
    guest = make_user("guest:1", is_guest=True)
    browser = browser_of(guest)
    sanction(guest, "ban")

    assert "Log out</button>" in browser.get("/").text
    assert browser.post("/accounts/logout/", follow=True).status_code == 200


def test_a_new_suspension_takes_the_place_of_the_old(member, sanction, wait, log_in):
    sanction(member, "suspension", lasting="720")
    sanction(member, "suspension", lasting="1")

    wait(3600)

    assert log_in().status_code == 200


@pytest.mark.parametrize("wrong", [{"lasting": ""}, {"lasting": "5"}, {"reason": "\u200b"}, {"reason": "x" * 201}])
def test_a_bad_sanction_comes_back_with_its_form(member, sanction, wrong):
    assert sanction(member, "suspension", **wrong).context["form"].errors.keys() == wrong.keys()
    assert not Sanction.objects.exists()


def test_imposing_and_lifting_are_logged_once(member, moderator, sanction, lift, desk):
    sanction(member, "ban")
    assert "张三" in desk.get("/moderation/people/").text
    lift("ban")
    lift("ban")

    log = AuditEntry.objects.filter(actor=moderator, target_id=member.pk).order_by("pk")
    assert [(entry.action, entry.details["reason"]) for entry in log] == [
        ("impose_ban", "辱骂他人"),
        ("lift_sanction", "辱骂他人"),
    ]
    assert "张三" not in desk.get("/moderation/people/").text
    assert "张三" in desk.get("/moderation/people/?q=张%00").text


def test_a_moderator_cannot_sanction_themself_staff_or_a_moderator(moderator, make_user, sanction):
    for person in (moderator, make_user(is_staff=True), make_user(is_superuser=True), make_user(is_moderator=True)):
        assert sanction(person, "ban").context["form"].non_field_errors()

    assert not Sanction.objects.exists()


def test_a_muted_moderator_cannot_lift_it(moderator, make_user, browser_of, sanction, lift):
    sanction(moderator, "mute", by=browser_of(make_user(is_staff=True)))

    assert lift("mute").status_code == 403
    assert Sanction.objects.get().is_in_force


def test_only_a_superuser_appoints_and_removal_is_immediate(member, moderator, make_user, browser_of):
    admin, own = make_user(is_staff=True, is_superuser=True), browser_of(member)
    with pytest.raises(Forbidden):
        set_moderator(moderator, member, on=True)
    with pytest.raises(Conflict):
        set_moderator(admin, make_user(is_guest=True), on=True)

    for on, status in ((True, 200), (False, 403)):
        set_moderator(admin, member, on=on)
        assert own.get("/moderation/").status_code == status


def test_a_moderator_has_no_way_into_the_admin(desk):
    for path in ("/admin/", "/admin/moderation/report/", "/admin/accounts/sanction/"):
        assert desk.get(path).status_code in (302, 403)


def test_the_admin_lists_lead_to_the_moderators_pages(party, report, sanction, make_user, browser_of):
    table, admin = party(), browser_of(make_user(is_staff=True, is_superuser=True))
    report_id, person = report(table).json()["id"], table.users[1]
    sanction(person, "mute")
    leads = {
        f"moderation/report/{report_id}": f"/moderation/reports/{report_id}/",
        f"accounts/sanction/{Sanction.objects.get().pk}": f"/moderation/people/{person.pk}/",
    }

    for row, page in leads.items():
        assert f"/admin/{row}/change/" in admin.get(f"/admin/{row.rpartition('/')[0]}/?q={person.username}").text
        assert admin.get(f"/admin/{row}/change/").url == page
        assert admin.post(f"/admin/{row}/delete/", {"post": "yes"}).status_code == 404


def test_the_pages_are_closed_to_everyone_else(member, browser_of):
    paths = ["", "closed/", "signs/", "people/", "reports/1/", "reports/1/replay/", f"people/{member.pk}/"]
    paths += ["signs/1/dismiss/", "sanctions/1/lift/"]

    for browser, status in ((browser_of(), 302), (browser_of(member), 403)):
        answers = [send(f"/moderation/{path}") for path in paths for send in (browser.get, browser.post)]
        assert {answer.status_code for answer in answers} == {status}
