import pytest

from accounts.common import codes
from accounts.sanctions import services


@pytest.fixture
def browser(client, member):
    client.force_login(member)
    return client


def test_a_new_display_name_shows_in_the_menu_as_text(browser):
    browser.post("/accounts/profile/", {"display_name": "<i>老张"})
    assert "<bdi>&lt;i&gt;老张</bdi>" in browser.get("/accounts/profile/").text


def test_an_empty_display_name_goes_back_to_the_username(browser, user_in):
    browser.post("/accounts/profile/", {"display_name": "老张"})
    browser.post("/accounts/profile/", {"display_name": " "})
    assert user_in(browser).display_name == "张三"


def test_changing_the_password_keeps_this_device_and_ends_the_others(browser, member, log_in, token_works, user_in):
    token = log_in().json()["token"]
    browser.post("/accounts/password/", {"current_password": "bomb-and-rocket", "password": "a-new-password"})
    assert user_in(browser) == member
    assert not token_works(token)
    assert log_in(password="a-new-password").status_code == 200


def test_a_new_recovery_code_replaces_the_old(browser, member):
    page = browser.post("/accounts/recovery-code/new/", {"current_password": "bomb-and-rocket"}, follow=True)
    member.refresh_from_db()
    assert member.recovery_digest == codes.digest(page.context["code"])


@pytest.mark.parametrize("path", ["/accounts/password/", "/accounts/recovery-code/new/"])
def test_both_need_the_current_password(browser, member, path):
    page = browser.post(path, {"current_password": "wrong", "password": "a-new-password"})
    member.refresh_from_db()
    assert list(page.context["form"].errors) == ["current_password"]
    assert member.check_password("bomb-and-rocket")
    assert not member.recovery_digest


def test_a_guest_is_asked_to_sign_up_first(client, guest):
    client.force_login(guest)
    assert client.get("/accounts/password/").url.startswith("/accounts/signup/")
    assert "注册存战绩" in client.get("/accounts/profile/").text


@pytest.fixture
def mute(make_user):
    return lambda user: services.impose(make_user(is_moderator=True), user, "mute", "辱骂")


@pytest.mark.parametrize("name", ["你是猪", ""])
def test_a_muted_player_cannot_talk_by_renaming(api_client, client, guest, mute, name):
    mute(guest)
    client.force_login(guest)
    assert api_client(guest).post("/api/v1/me/", {"display_name": name}).json()["code"] == "name_locked"
    assert "禁言期间不能改名" in client.post("/accounts/profile/", {"display_name": name}).text
    guest.refresh_from_db()
    assert guest.display_name == "游客1234"


def test_nor_by_signing_up(api_client, register, guest, mute):
    sanction, app = mute(guest), api_client(guest)
    assert register(by=app, display_name="你是猪").json()["code"] == "name_locked"
    assert register("你是猪", by=app).json()["user"]["display_name"] == "游客1234"
    services.lift(sanction.imposed_by, sanction)
    assert app.post("/api/v1/me/", {"display_name": "李四"}).json()["display_name"] == "李四"
