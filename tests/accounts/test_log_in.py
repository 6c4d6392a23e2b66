from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.sanctions import services

pytestmark = pytest.mark.django_db


def test_logging_in_gives_a_token_and_the_user(log_in, member, token_works):
    body = log_in().json()
    assert body["user"]["id"] == str(member.pk)
    assert token_works(body["token"])


def test_a_name_may_be_typed_in_any_case_or_width(log_in, make_user):
    make_user("Émile", "bomb-and-rocket")
    assert log_in(" éＭＩＬＥ ").json()["user"]["username"] == "Émile"


def test_a_wrong_password_an_unknown_name_and_a_closed_account_look_alike(log_in, member, make_user):
    make_user("王五", "bomb-and-rocket", is_active=False)
    wrong = log_in(password="wrong")
    assert (wrong.status_code, wrong.json()["code"]) == (400, "invalid_credentials")
    assert wrong.json() == log_in("无名").json() == log_in("王五").json()


@pytest.mark.parametrize("header", ["Bearer stale", "Bearer", "Bearer a b", "Bearer \xff\x00", "Basic eDp5"])
def test_a_stale_token_or_cookie_is_no_obstacle(api_client, register, log_in, header):
    app = api_client(HTTP_AUTHORIZATION=header)
    app.cookies["sessionid"] = "stale" * 5
    assert register("张三", by=app).status_code == 201
    assert log_in(by=app).status_code == 200


def test_a_live_cookie_without_a_csrf_token_is_no_obstacle(api_client, register, log_in, member):
    app = api_client()
    app.force_login(member)
    assert log_in(by=app).status_code == 200
    assert register(by=app).status_code == 201


def test_a_token_lasts_while_it_is_used_and_a_year_more(log_in, member, token_works):
    token, now = log_in().json()["token"], timezone.now()
    for days, works in [(300, True), (600, True), (970, False)]:
        with time_machine.travel(now + timedelta(days=days)):
            assert token_works(token) is works


def test_the_page_logs_in_for_months(client, member, user_in):
    assert client.post("/accounts/login/", {"username": "张三", "password": "bomb-and-rocket"}).url == "/"
    with time_machine.travel(timezone.now() + timedelta(days=300)):
        assert user_in(client) == member


def test_the_page_says_why_it_refused(client, member, user_in):
    assert "用户名或密码不正确" in client.post("/accounts/login/", {"username": "张三", "password": "wrong"}).text
    assert user_in(client) is None


def test_a_banned_member_is_shown_the_way_to_their_data(client, member, make_user):
    services.impose(make_user(is_moderator=True), member, "ban", "作弊")
    for password, is_offered in (("wrong", False), ("bomb-and-rocket", True)):
        page = client.post("/accounts/login/", {"username": "张三", "password": password})
        assert ("/accounts/export/by-password/" in page.text) is is_offered
