import logging
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from accounts.models import User
from accounts.sanctions.services import impose, lift
from accounts.services import deletion
from accounts.site.models import SiteSettings
from accounts.site.selectors import cache_settings
from accounts.wechat.models import Identity
from accounts.wechat.services import client
from tests.support.servers import eventually
from tests.support.wechat import Person


def refusal(response):
    return response.status_code, response.json()["code"]


@pytest.fixture
def change_site():
    yield lambda **values: cache_settings(SiteSettings(pk=1, **values))
    cache_settings(SiteSettings(pk=1))


@pytest.fixture
def moderator(make_user):
    return make_user(is_moderator=True)


def test_the_first_log_in_makes_a_member_and_the_next_finds_them(send_code, token_works):
    first, second = send_code("app").json(), send_code("app").json()

    assert (first["is_new"], second["is_new"]) == (True, False)
    assert first["user"] == second["user"]
    assert (first["user"]["display_name"], first["user"]["is_guest"]) == ("阿花🌸", False)
    assert token_works(first["token"])


def test_one_person_is_one_account_in_every_app(account_of):
    assert account_of("app") == account_of("mini_program") != account_of("app", Person())


def test_a_unionid_that_comes_later_joins_the_account_of_the_openid(wechat, account_of):
    wechat.bound.clear()
    first = account_of("mini_program")
    wechat.bound.update({"mini_program", "app"})

    assert account_of("mini_program") == account_of("app") == first


def test_two_accounts_from_before_the_unionid_stay_open_until_one_is_deleted(wechat, account_of):
    wechat.bound = {"app"}
    by_openid, by_unionid = account_of("mini_program"), account_of("app")
    wechat.bound.add("mini_program")

    assert (account_of("mini_program"), account_of("app")) == (by_openid, by_unionid)
    deletion.delete(by_openid)
    assert account_of("mini_program") == by_unionid != by_openid


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("as_guest", [False, True])
def test_first_log_ins_at_the_same_moment_make_one_account(wechat, account_of, api_client, guest, as_guest):
    apps = ["app", "mini_program", "mini_program"]
    senders = [api_client(guest if as_guest else None) for _ in apps]

    def log_in(app, sender):
        try:
            return account_of(app, by=sender)
        finally:
            connection.close()

    wechat.is_awake.clear()
    with ThreadPoolExecutor() as threads:
        accounts = threads.map(log_in, apps, senders)
        eventually(lambda: len(wechat.asked) == len(apps))
        wechat.is_awake.set()

    assert set(accounts) == {User.objects.get(is_guest=False)}
    assert (User.objects.get(is_guest=False) == guest) == as_guest


def test_a_guest_becomes_the_member_or_is_merged_into_the_account(account_of, api_client, guest, make_user):
    later_guest = make_user(is_guest=True)

    assert account_of("app", by=api_client(guest)) == guest == account_of(by=api_client(later_guest))
    assert User.objects.get(pk=guest.pk).display_name == "阿花🌸"
    assert User.objects.get(pk=later_guest.pk).merged_into == guest


def test_a_name_that_was_chosen_here_comes_before_the_nickname(account_of, api_client, make_user):
    guest = make_user(is_guest=True, display_name="老王")

    assert account_of("app", by=api_client(guest)).display_name == "老王"
    assert account_of("app", Person(), display_name="小李").display_name == "小李"


@pytest.mark.parametrize("nickname", ["", "\u3164", "长" * 33, "a\u202eb", "a\0b", "代 练"])
def test_a_nickname_that_the_rules_refuse_is_replaced(account_of, change_site, nickname):
    change_site(blocked_words="代练")

    assert re.fullmatch(r"玩家 ?\d{4}", account_of("app", Person(nickname)).display_name)


def test_a_refused_name_does_not_use_up_the_code(wechat, send_code):
    assert refusal(send_code(display_name="长" * 33)) == (400, "invalid_display_name")
    assert wechat.asked == []


def test_with_sign_up_closed_only_members_get_in(send_code, account_of, change_site):
    member = account_of()
    change_site(sign_up_open=False)

    assert account_of("app") == member
    assert refusal(send_code(person=Person())) == (403, "sign_up_closed")


def test_a_suspension_holds_in_an_app_that_the_person_has_never_used(send_code, account_of, moderator):
    member = account_of()
    sanction = impose(moderator, member, "suspension", "串通", lasting=timedelta(days=1))

    assert refusal(send_code("app")) == (403, "suspended")
    lift(moderator, sanction)
    assert account_of("app") == member


def test_a_renamed_guest_keeps_the_given_name(account_of, api_client, guest, moderator):
    impose(moderator, guest, "rename", "广告", display_name="路人")

    assert account_of("app", by=api_client(guest)).display_name == "路人"


def test_deleting_an_account_frees_its_wechat_when_its_sanction_is_over(send_code, account_of, moderator):
    member = account_of()
    sanction = impose(moderator, member, "mute", "骂人")
    deletion.delete(member)

    assert refusal(send_code()) == (409, "account_deleted")
    lift(moderator, sanction)
    deletion.finish_pending()
    assert not Identity.objects.exists()
    assert account_of() != member


def test_a_code_works_once_and_only_in_its_own_app(wechat, send_code):
    code = wechat.code()

    assert refusal(send_code("app", code=code)) == (400, "invalid_wechat_code")
    assert send_code(code=code).status_code == 200
    assert refusal(send_code(code=code)) == (400, "invalid_wechat_code")


def test_a_retry_with_an_idempotency_key_gets_the_lost_token(wechat, api_client):
    body, key = {"code": wechat.code()}, {"Idempotency-Key": "a-random-key-for-this-log-in"}
    first, second = (api_client().post("/api/v1/auth/wechat/", body, headers=key).json() for _ in range(2))

    assert first["token"] == second["token"]


def test_the_code_of_a_page_is_not_taken_without_its_state(send_code):
    assert refusal(send_code("website")) == (400, "invalid_input")


def test_an_app_without_a_pair_is_off(wechat, settings, send_code, api_client):
    del settings.DIZHU_WECHAT_APPS["app"]
    features = api_client().get("/api/v1/site/").json()["features"]

    assert refusal(send_code("app")) == (409, "wechat_not_set_up")
    assert wechat.asked == []
    assert {"wechat_app", "wechat_mini_program"}.intersection(features) == {"wechat_mini_program"}


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (45011, (429, "too_many_attempts")),
        (40226, (403, "wechat_refused")),
        (40125, (503, "wechat_unavailable")),
        (-1, (503, "wechat_unavailable")),
        ((502, b"Bad Gateway"), (503, "wechat_unavailable")),
        ((200, b"<html>"), (503, "wechat_unavailable")),
        ((200, b'{"errcode": 0}'), (503, "wechat_unavailable")),
        ((200, b'{"openid": "a\\u0000"}'), (503, "wechat_unavailable")),
    ],
)
def test_a_failure_at_wechat_makes_no_account(wechat, send_code, fault, expected):
    wechat.faults["/sns/jscode2session"] = fault

    assert refusal(send_code()) == expected
    assert not User.objects.exists()


def test_a_missing_nickname_does_not_stop_the_log_in(wechat, account_of):
    wechat.faults["/sns/userinfo"] = 48001

    assert account_of("app") == account_of("mini_program")


def test_a_silent_or_absent_wechat_is_given_up_on(wechat, send_code, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    wechat.is_awake.clear()
    silent = send_code()
    wechat.__exit__()

    assert refusal(silent) == refusal(send_code()) == (503, "wechat_unavailable")
    assert silent["Retry-After"] == "10"


def test_no_secret_is_logged_stored_or_sent(wechat, send_code, account_of, api_client, caplog):
    caplog.set_level(logging.DEBUG)
    answers = [send_code("app"), send_code(), api_client(account_of()).get("/api/v1/me/export/")]
    wechat.faults = {"/sns/jscode2session": 40125, "/sns/oauth2/access_token": (500, b"")}
    answers += [send_code(), send_code("app")]

    seen = " ".join([caplog.text, *(answer.text for answer in answers), str(list(Identity.objects.values()))])
    assert "errcode 40125" in caplog.text
    assert len(answers[2].json()["wechat"]) == 3
    assert [secret for secret in wechat.secrets if secret in seen] == []
