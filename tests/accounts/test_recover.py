import pytest
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db

FULL_WIDTH = {letter: letter + 0xFEE0 for letter in range(0x21, 0x7F)}


@pytest.fixture
def account(register):
    return register("张三").json()


@pytest.fixture
def recover(api_client):
    def send(code, username="张三", password="a-new-password"):
        body = {"username": username, "recovery_code": code, "password": password}
        return api_client().post("/api/v1/auth/recover/", body).json()

    return send


def test_a_code_sets_a_new_password(account, recover, log_in, token_works):
    assert token_works(recover(account["recovery_code"])["token"])
    assert log_in(password="a-new-password").status_code == 200
    assert log_in().status_code == 400


def test_a_code_works_once_and_gives_the_next(account, recover):
    next_code = recover(account["recovery_code"])["recovery_code"]
    assert recover(account["recovery_code"])["code"] == "invalid_recovery_code"
    assert "token" in recover(next_code)


def test_recovering_ends_other_sessions_and_tokens(account, recover, client, token_works, user_in):
    client.force_login(User.objects.get())
    recover(account["recovery_code"])
    assert not token_works(account["token"])
    assert user_in(client) is None


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", " — "),
        lambda code: code.translate(FULL_WIDTH),
        lambda code: code.replace("0", "o").replace("1", "l"),
    ],
)
def test_a_code_may_be_typed_loosely(account, recover, retype):
    assert "token" in recover(retype(account["recovery_code"]))


def test_a_code_opens_no_other_account(account, recover, register, guest):
    register("李四")
    assert recover(account["recovery_code"], "李四")["code"] == "invalid_recovery_code"
    assert recover("-", guest.username)["code"] == "invalid_recovery_code"


def test_a_weak_password_does_not_spend_the_code(account, recover):
    assert recover(account["recovery_code"], password="short")["code"] == "weak_password"
    assert "token" in recover(account["recovery_code"])


def test_the_code_is_not_stored(account):
    stored = str(User.objects.values().get())
    assert account["recovery_code"] not in stored
    assert account["recovery_code"].replace("-", "") not in stored


def test_guessing_is_cut_off(account, recover):
    assert {recover("WRONG")["code"] for _ in range(10)} == {"invalid_recovery_code"}
    assert recover(account["recovery_code"])["code"] == "too_many_attempts"


def test_the_page_logs_in_and_shows_the_next_code(account, recover, user_in):
    browser = Client()
    typed = {"username": "张三", "recovery_code": account["recovery_code"], "password": "a-new-password"}
    page = browser.post("/accounts/recover/", typed, follow=True)
    assert user_in(browser).username == "张三"
    assert "token" in recover(page.context["code"])
