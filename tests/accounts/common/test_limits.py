from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.common.limits import TooManyAttempts, count_attempt
from config.settings import DIZHU_REQUESTS_PER_SECOND

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(settings):
    """Stops the clock, and turns on the site's real limit on requests."""
    settings.DIZHU_REQUESTS_PER_SECOND = DIZHU_REQUESTS_PER_SECOND
    with time_machine.travel(timezone.now(), tick=False) as stopped:
        yield stopped


def test_sixty_people_on_one_address_sign_up_and_log_in_despite_typos(register, log_in, clock):
    for number in range(60):
        clock.shift(timedelta(seconds=0.1))
        name = f"牌友{number}"
        assert register(name).status_code == 201
        assert [log_in(name, "typo").status_code for _ in range(3)] == [400] * 3
        assert log_in(name).status_code == 200


def test_the_page_and_the_api_share_a_limit_on_wrong_passwords(client, log_in, member, clock):
    for _ in range(5):
        log_in(password="wrong")
        client.post("/accounts/login/", {"username": "张三", "password": "wrong"})
    page = client.post("/accounts/login/", {"username": "张三", "password": "bomb-and-rocket"})
    assert page.status_code == 429
    assert "尝试次数太多" in page.text
    refused = log_in()
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_attempts")
    clock.shift(timedelta(seconds=int(refused["Retry-After"])))
    assert log_in().status_code == 200


def test_another_host_or_spelling_buys_no_more_guesses(log_in, make_user):
    make_user("anna", "bomb-and-rocket")
    for _ in range(10):
        log_in("anna", "wrong")
    assert log_in("ＡＮＮＡ", HTTP_HOST="localhost").status_code == 429


def test_right_passwords_do_not_count(log_in, member):
    assert {log_in().status_code for _ in range(15)} == {200}


def test_guests_are_limited_by_the_real_address_not_a_forwarded_one(api_client, settings):
    settings.DIZHU_ATTEMPT_LIMITS = {"guest": 1}

    def status(**headers):
        return api_client().post("/api/v1/auth/guest/", {}, **headers).status_code

    assert [status(), status(HTTP_X_FORWARDED_FOR="192.0.2.1"), status(REMOTE_ADDR="192.0.2.1")] == [201, 429, 201]


def test_people_who_arrive_together_are_refused_only_past_the_limit(rf, settings, clock):
    settings.DIZHU_ATTEMPT_LIMITS = {"guest": 80}
    with ThreadPoolExecutor(81) as threads:
        attempts = [threads.submit(count_attempt, rf.post("/"), "guest") for _ in range(81)]
    assert [type(each.exception()) for each in attempts if each.exception()] == [TooManyAttempts]
    clock.shift(timedelta(seconds=settings.DIZHU_ATTEMPT_WINDOW))
    count_attempt(rf.post("/"), "guest")


def test_sign_ups_are_limited(register, settings):
    settings.DIZHU_ATTEMPT_LIMITS = {"signup": 1}
    assert [register("李四").status_code, register("王五").status_code] == [201, 429]


def test_an_account_has_two_hundred_requests_a_second_to_itself(api_client, member, guest):
    app = api_client(member)
    assert {app.post("/api/v1/auth/ticket/").status_code for _ in range(200)} == {200}
    refused = app.post("/api/v1/auth/ticket/")
    assert api_client(guest).post("/api/v1/auth/ticket/").status_code == 200
    assert (refused.status_code, refused.json()["code"], refused["Retry-After"]) == (429, "throttled", "1")


def test_anonymous_visitors_are_limited_by_address(api_client, settings):
    settings.DIZHU_REQUESTS_PER_SECOND = 2
    addresses = ["192.0.2.1"] * 3 + ["192.0.2.2"]
    statuses = [api_client().post("/api/v1/auth/guest/", {}, REMOTE_ADDR=each).status_code for each in addresses]
    assert statuses == [201, 201, 429, 201]
