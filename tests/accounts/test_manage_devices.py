from datetime import datetime, timedelta

import time_machine
from django.utils import timezone

TOKENS = "/api/v1/me/tokens/"
LOGIN = {"username": "张三", "password": "bomb-and-rocket"}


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
