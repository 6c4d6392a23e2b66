import pytest

from accounts.models import User
from accounts.services import passwords, recovery
from tests.support.wechat import Person

PASSWORD, NEW_PASSWORD = "bomb-and-rocket", "three kings and a pair"
GUARDED = ["password/", "recovery-code/", "bot/", "delete/"]


def refusal(response):
    return response.status_code, response.json()["code"]


@pytest.fixture
def link(send_code, api_client):
    def send(user, *arguments, password=PASSWORD):
        return send_code(*arguments, by=api_client(user), to="me/wechat/link/", current_password=password)

    return send


def test_a_member_links_with_their_password(link, member, account_of):
    assert refusal(link(member, password="wrong")) == (400, "wrong_password")
    assert link(member).json()["linked_at"]
    assert link(member).status_code == 200
    assert account_of("app") == member


def test_a_wechat_has_one_account_and_an_account_one_wechat(link, member, make_user, guest):
    link(member)

    assert refusal(link(make_user(password=PASSWORD), "app")) == (409, "wechat_taken")
    assert refusal(link(member, "app", Person())) == (409, "wechat_already_linked")
    assert refusal(link(guest, "app", Person())) == (403, "sign_up_required")


def test_without_a_unionid_each_app_is_linked_by_itself(wechat, link, member, account_of):
    wechat.bound.clear()
    link(member, "app")
    link(member, "mini_program")

    assert account_of("app") == account_of("mini_program") == member


def test_unlinking_closes_every_app_and_logs_its_devices_out(link, member, api_client, send_code, token_works):
    link(member)
    token, mine = send_code("app").json()["token"], api_client(member)

    assert refusal(mine.post("/api/v1/me/wechat/unlink/", {"current_password": "wrong"})) == (400, "wrong_password")
    mine.post("/api/v1/me/wechat/unlink/", {"current_password": PASSWORD})
    assert mine.get("/api/v1/me/wechat/").json() == {"linked_at": None, "has_password": True}
    assert not token_works(token)
    assert send_code("app").json()["is_new"]


def test_the_last_way_in_cannot_be_unlinked(account_of, api_client, send_code):
    mine = api_client(account_of())
    send_code(by=mine, to="me/wechat/confirm/")

    assert refusal(mine.post("/api/v1/me/wechat/unlink/", {"current_password": ""})) == (409, "last_way_in")


@pytest.mark.parametrize("route", GUARDED)
def test_wechat_stands_in_for_the_password_on_one_device(account_of, api_client, send_code, route):
    user = account_of()
    mine, other_device = api_client(user), api_client(user)

    def send(device):
        return device.post(f"/api/v1/me/{route}", {"current_password": "", "password": NEW_PASSWORD})

    assert refusal(send_code(person=Person(), by=mine, to="me/wechat/confirm/")) == (403, "wrong_wechat")
    assert refusal(send(mine)) == (409, "confirmation_required")
    send_code(by=mine, to="me/wechat/confirm/")
    assert refusal(send(other_device)) == (409, "confirmation_required")
    assert send(mine).status_code in (200, 204)


@pytest.mark.parametrize("route", ["password/", "recovery-code/", "bot/", "wechat/unlink/"])
def test_an_empty_password_is_invalid_until_wechat_confirms(link, member, guest, api_client, send_code, route):
    link(member)
    mine, address = api_client(member), f"/api/v1/me/{route}"
    body = {"current_password": "", "password": NEW_PASSWORD}

    for refused in (mine.post(address, body), api_client(guest).post(address, body)):
        assert (*refusal(refused), *refused.json()["fields"]) == (400, "invalid_input", "current_password")
    send_code(by=mine, to="me/wechat/confirm/")
    assert mine.post(address, body).status_code in (200, 204)


def test_a_confirmation_runs_out(account_of, api_client, send_code, monkeypatch):
    monkeypatch.setattr(passwords, "_WAIVER_SECONDS", 0)
    mine = api_client(account_of())

    assert send_code(by=mine, to="me/wechat/confirm/").status_code == 204
    assert refusal(mine.post("/api/v1/me/delete/", {})) == (409, "confirmation_required")


@pytest.mark.parametrize("page", ["password/", "recovery-code/new/", "bot/", "delete/"])
def test_each_page_that_asks_for_a_password_takes_wechat_instead(phone, come_back, account_of, page):
    phone.force_login(account_of())
    address, fields = f"/accounts/{page}", {"password": NEW_PASSWORD}

    refused = phone.post(address, fields)
    assert (refused.status_code, "/accounts/wechat/confirm/" in refused.text) == (200, True)
    form = come_back(phone.get("/accounts/wechat/confirm/", {"next": address}))
    assert "current_password" not in form.text
    assert "/accounts/wechat/confirm/" not in form.text
    assert phone.post(address, fields).status_code == 302


def test_a_person_sets_a_password_unlinks_and_gets_a_recovery_code(phone, come_back, account_of, log_in, user_in):
    phone.force_login(user := account_of())
    come_back(phone.get("/accounts/wechat/confirm/"))

    assert user.username in phone.post("/accounts/password/", {"password": NEW_PASSWORD}, follow=True).text
    assert phone.post("/accounts/wechat/unlink/").status_code == 200  # the new password has ended the confirmation
    assert phone.post("/accounts/wechat/unlink/", {"current_password": NEW_PASSWORD}, follow=True).context["code"]
    assert user_in(phone) == user != account_of()
    assert log_in(user.username, NEW_PASSWORD).status_code == 200


def test_a_page_links_only_for_the_member_who_gave_the_password(phone, come_back, member, make_user, account_of):
    phone.force_login(member)
    assert "Refresh" not in phone.post("/accounts/wechat/link/", {"current_password": "wrong"})
    leaving = phone.post("/accounts/wechat/link/", {"current_password": PASSWORD})

    phone.force_login(next_person := make_user())
    come_back(leaving)
    assert not next_person.wechat_identities.exists()
    phone.force_login(member)
    come_back(leaving)
    assert account_of() == member


def test_a_recovery_or_an_admins_reset_unlinks_whoever_had_the_account(link, member, api_client, make_user):
    link(member)
    body = {"username": "张三", "recovery_code": recovery.issue_code(member), "password": NEW_PASSWORD}
    api_client().post("/api/v1/auth/recover/", body)
    assert not member.wechat_identities.exists()

    assert link(member, password=NEW_PASSWORD).status_code == 200
    recovery.reset(User.objects.get(pk=member.pk), make_user(is_superuser=True))
    assert not member.wechat_identities.exists()
