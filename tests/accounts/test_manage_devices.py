from datetime import datetime, timedelta
from importlib import import_module

import time_machine
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Browser

TOKENS = "/api/v1/me/tokens/"
LOGIN = {"username": "张三", "password": "bomb-and-rocket"}
WECHAT = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile MicroMessenger/8.0.49"
CHROME = "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/126.0.0.0 Safari/537.36"


def test_each_login_is_listed_by_name_without_its_token(api_client, member):
    named = api_client().post("/api/v1/auth/login/", {**LOGIN, "device_name": "我的\u202e手机\n2"}).json()["token"]
    api_client().post("/api/v1/auth/login/", LOGIN, HTTP_USER_AGENT="x" * 300)
    listed = api_client().get(TOKENS, HTTP_AUTHORIZATION=f"Bearer {named}")
    devices = [(token["device_name"], token["current"]) for token in listed.json()["results"]]
    assert devices == [("x" * 100, False), ("我的手机 2", True)]
    assert named[:8] not in listed.text


def test_the_last_use_is_shown(api_client, member):
    _idle, app = api_client(member), api_client(member)
    later = timezone.now() + timedelta(hours=1)
    with time_machine.travel(later, tick=False):
        used, idle = app.get(TOKENS).json()["results"]
    assert (datetime.fromisoformat(used["last_used_at"]), idle["last_used_at"]) == (later, idle["created_at"])


def test_only_the_owner_revokes_a_token(api_client, member, guest):
    app = api_client(member)
    revoke = f"{TOKENS}{app.get(TOKENS).json()['results'][0]['id']}/revoke/"
    refused = api_client(guest).post(revoke)
    assert (refused.status_code, refused.json()["code"]) == (404, "no_such_token")
    assert app.post(revoke).status_code == 204
    assert app.get(TOKENS).status_code == 401


def test_the_page_logs_a_device_out(api_client, client, member, token_works):
    token = api_client().post("/api/v1/auth/login/", {**LOGIN, "device_name": "<b>手机"}).json()["token"]
    client.force_login(member)
    page = client.get("/accounts/devices/")
    assert "&lt;b&gt;手机" in page.text
    assert client.post("/accounts/devices/", {"token": page.context["devices"][0].id}).status_code == 302
    assert not token_works(token)


def test_a_new_password_needs_the_old_and_keeps_only_this_device(api_client, member, log_in):
    app, other = api_client(member), api_client(member)

    def change(current):
        return app.post("/api/v1/me/password/", {"current_password": current, "password": "a-new-password"})

    assert change("wrong").json()["code"] == "wrong_password"
    assert change("bomb-and-rocket").status_code == 204
    assert [each.get(TOKENS).status_code for each in (app, other)] == [200, 401]
    assert log_in(password="a-new-password").status_code == 200


def test_a_guest_has_no_password_to_confirm(api_client, guest):
    refused = api_client(guest).post("/api/v1/me/recovery-code/", {"current_password": "anything"})
    assert (refused.status_code, refused.json()["code"]) == (403, "sign_up_required")


def browser_in(user_agent):
    browser = Client(headers={"User-Agent": user_agent})
    browser.post("/accounts/login/", LOGIN)
    return browser


def listed_by(browser):
    return browser.get("/accounts/devices/").context["browsers"]


def test_browsers_are_listed_and_one_can_be_logged_out(member, user_in):
    phone, desk = browser_in(WECHAT), browser_in(CHROME)
    here, there = listed_by(desk)
    assert [(each.name, each.is_current) for each in (here, there)] == [
        ("Chrome · Windows", True),
        ("微信 · iPhone", False),
    ]
    desk.post("/accounts/devices/", {"browser": there.id})
    assert (user_in(phone), listed_by(desk)) == (None, [here])


def test_nobody_else_can_log_a_browser_out(client, member, guest, user_in):
    phone = browser_in(WECHAT)
    client.force_login(guest)
    for typed in (listed_by(phone)[0].id, "x", "9" * 30):
        assert client.post("/accounts/devices/", {"browser": typed}).status_code == 302
    assert user_in(phone) == member


def test_a_browser_that_was_logged_out_is_not_listed(member):
    _phone, leaver, desk = browser_in(WECHAT), browser_in(""), browser_in(CHROME)
    leaver.post("/accounts/logout/")
    assert len(listed_by(desk)) == 2
    desk.post("/accounts/password/", {"current_password": LOGIN["password"], "password": "a-new-password"})
    assert [(each.name, each.is_current) for each in listed_by(desk)] == [("Chrome · Windows", True)]


def test_browsers_from_before_the_upgrade_are_listed(member):
    phone = browser_in(WECHAT)
    Browser.objects.all().delete()
    import_module("accounts.migrations.0007_list_browsers")._list_browsers(apps, connection.schema_editor())
    assert [(each.name, each.is_current) for each in listed_by(phone)] == [("浏览器", True)]


def test_changepassword_ends_tokens_and_sessions(member, api_client, user_in, monkeypatch):
    app, browser = api_client(member), browser_in(CHROME)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a-new-password")
    call_command("changepassword", "张三")
    assert (app.get(TOKENS).status_code, member.browsers.count(), user_in(browser)) == (401, 0, None)


def test_a_stronger_hash_of_the_same_password_ends_no_token(member, api_client, log_in, settings):
    app = api_client(member)
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher", *settings.PASSWORD_HASHERS]
    log_in()
    member.refresh_from_db()
    assert (member.password.startswith("scrypt"), app.get(TOKENS).status_code) == (True, 200)


def test_a_guest_who_keeps_coming_keeps_their_cookie_for_one_write_an_hour(client, guest, user_in):
    client.force_login(guest)
    start = timezone.now()
    for days in (300, 600):
        with time_machine.travel(start + timedelta(days=days)):
            assert client.get("/").cookies["sessionid"]["max-age"] == 365 * 24 * 3600
            with CaptureQueriesContext(connection) as queries:
                assert user_in(client) == guest
            assert all(query["sql"].startswith("SELECT") for query in queries)
    with time_machine.travel(start + timedelta(days=970)):
        assert user_in(client) is None
