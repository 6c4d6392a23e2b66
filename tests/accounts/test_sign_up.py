from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection

from accounts.models import User
from config import settings as real_settings

pytestmark = pytest.mark.django_db

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def test_registering_gives_a_token_the_user_and_a_recovery_code(register, token_works):
    response = register("李四")
    body = response.json()
    assert response.status_code == 201
    assert body["user"] == {
        "id": str(User.objects.get().pk),
        "username": "李四",
        "display_name": "李四",
        "avatar": User.objects.get().avatar,
        "is_guest": False,
        "is_bot": False,
    }
    assert token_works(body["token"])
    assert len(body["recovery_code"]) == 19


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("𠮷田", "𠮷田"), ("\u3000李四 ", "李四"), ("Ｌｉ４", "Li4"), ("Rene\u0301", "René"), ("a_b-c.d", "a_b-c.d")],
)
def test_a_username_is_normalised(register, typed, kept):
    assert register(typed).json()["user"]["username"] == kept


@pytest.mark.parametrize("name", ["李", "x" * 33, "李 四", "<b>", "李\u200b四", "\u3164\u3164", "guest:1", "🃏🃏"])
def test_a_bad_username_is_refused(register, name):
    body = register(name).json()
    assert (body["code"], list(body["fields"])) == ("invalid_username", ["username"])
    assert not User.objects.exists()


@pytest.mark.parametrize(("first", "second"), [("Anna", "aNNA"), ("Émile", "émile"), ("anna", "ＡＮＮＡ")])
def test_a_name_is_taken_in_any_case_or_width(register, first, second):
    register(first)
    assert register(second).json()["code"] == "username_taken"


def test_the_database_itself_refuses_a_second_spelling(make_user):
    make_user("Émile")
    with pytest.raises(IntegrityError):
        make_user("éMILE")


@pytest.mark.django_db(transaction=True)
def test_of_racing_sign_ups_one_wins_and_the_rest_are_told_why(register):
    start = Barrier(4)

    def race(name):
        start.wait()
        try:
            return register(name).json().get("code", "won")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        outcomes = sorted(pool.map(race, ["anna", "Anna", "ANNA", "anna"]))
    assert outcomes == ["username_taken"] * 3 + ["won"]


@pytest.mark.parametrize("name", ["买买提·艾力", FAMILY * 20, "🇨🇳 老王❤️", "张三"])
def test_a_display_name_is_free_and_need_not_be_unique(register, member, name):
    assert register(display_name=name).json()["user"]["display_name"] == name


@pytest.mark.parametrize(
    "name", ["a\nb", "a\u202eb", "\u200b\u200d", "\u3164", "\u2800", "王" * 33, "a" + "\u0489" * 9]
)
def test_a_disruptive_or_invisible_display_name_is_refused(register, name):
    assert register(display_name=name).json()["code"] == "invalid_display_name"


@pytest.mark.parametrize(("password", "reason"), [("k3#x9!z", "至少"), ("12345678", "常见")])
def test_a_short_or_common_password_is_refused_in_chinese(register, password, reason):
    body = register(password=password).json()
    assert body["code"] == "weak_password"
    assert reason in body["message"]


def test_a_password_of_digits_alone_will_do(register):
    assert register(password="83920571").status_code == 201


def test_a_password_is_stored_with_argon2(register, log_in, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    register("张三")
    assert User.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert log_in().status_code == 200


def test_a_member_who_registers_again_gets_a_second_account(register, api_client, member):
    assert register(by=api_client(member)).json()["user"]["id"] != str(member.pk)


def test_the_page_logs_in_and_shows_the_recovery_code(client, user_in):
    page = client.post("/accounts/signup/", {"username": "李四", "password": "bomb-and-rocket"}, follow=True)
    code = page.context["code"]
    assert code in page.text
    assert "no-store" in page["Cache-Control"]
    assert user_in(client).username == "李四"


def test_a_refused_form_keeps_all_that_was_typed(client, member):
    typed = {"username": "张三", "password": "bomb-and-rocket", "display_name": "老张"}
    page = client.post("/accounts/signup/", typed)
    assert "已经有人用了" in page.context["form"].errors["username"][0]
    assert all(f'value="{value}"' in page.text for value in typed.values())
