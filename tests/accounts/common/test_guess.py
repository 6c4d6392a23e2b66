from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
import time_machine
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone

from accounts.common.errors import Refused
from accounts.common.limits import TooManyAttempts, limit_guesses
from tests.support.servers import eventually


def guess(address, *, right=False, kind="room_code", name="", checked=None):
    try:
        with limit_guesses(RequestFactory().get("/", REMOTE_ADDR=address), kind, name):
            if checked:
                checked.wait(60)
            if not right:
                raise Refused("wrong", "")
    except Refused as refusal:
        return refusal.code
    return "right"


@pytest.fixture
def limit(settings):
    def set_to(**limits):
        settings.DIZHU_GUESS_LIMITS = {"room_code": limits}

    return set_to


def test_only_failures_count_and_a_success_wipes_none(limit):
    limit(address=2)
    answers = [guess("192.0.2.1", right=right) for right in (True, True, True, False, True, False, True)]
    assert answers == ["right"] * 3 + ["wrong", "right", "wrong", "too_many_attempts"]
    assert guess("192.0.2.2", right=True) == "right"


@pytest.mark.parametrize("kind", ["password", "room_code", "club_code", "club_slip", "recovery_code"])
def test_sixty_people_on_one_address_each_get_in_after_a_typo(kind):
    for person in map(str, range(60)):
        assert [guess("192.0.2.1", kind=kind, name=person, right=right) for right in (False, True)] == [
            "wrong",
            "right",
        ]


def test_one_ipv6_subscriber_is_one_address(limit):
    limit(address=1)
    answers = [guess(address) for address in ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")]
    assert answers == ["wrong", "too_many_attempts", "wrong"]


def test_an_alarm_stops_those_who_keep_failing_and_nobody_else(limit):
    limit(address=100, alarm=30)
    for number in range(30):
        guess(f"192.0.2.{number}")
    assert [guess("198.51.100.1") for _ in range(11)] == ["wrong"] * 10 + ["too_many_attempts"]
    assert [guess("198.51.100.2"), guess("198.51.100.2", right=True)] == ["wrong", "right"]


def test_many_addresses_together_meet_the_sites_limit_and_one_alone_cannot(limit):
    limit(address=2, site=5)
    for _ in range(20):
        guess("198.51.100.1")
    assert [guess(f"192.0.2.{number}") for number in range(4)] == ["wrong"] * 3 + ["too_many_attempts"]


def test_guesses_sent_at_once_do_not_pass_the_limit(limit):
    limit(address=3)
    checked = Event()
    with ThreadPoolExecutor(8) as threads:
        guesses = [threads.submit(guess, "192.0.2.1", checked=checked) for _ in range(8)]
        eventually(lambda: sum(each.done() for each in guesses) == 5)
        checked.set()
    assert [each.result() for each in guesses].count("wrong") == 3


@pytest.mark.parametrize("seconds_between", [0, 149])
def test_the_wait_that_is_promised_is_enough(limit, seconds_between):
    limit(address=2)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        guess("127.0.0.1")
        clock.shift(timedelta(seconds=seconds_between))
        guess("127.0.0.1")
        with pytest.raises(TooManyAttempts) as refusal, limit_guesses(RequestFactory().get("/"), "room_code"):
            pass
        clock.shift(timedelta(seconds=refusal.value.seconds))
        assert guess("127.0.0.1", right=True) == "right"


def test_other_people_cannot_lock_a_person_out_of_their_usual_place(register, log_in, api_client):
    app = api_client(HTTP_AUTHORIZATION=f"Bearer {register('张三').json()['token']}")
    statuses = [log_in(password="wrong", REMOTE_ADDR=f"192.0.2.{number}").status_code for number in range(21)]
    assert statuses == [400] * 20 + [429]
    assert log_in().status_code == 200
    change = {"current_password": "bomb-and-rocket", "password": "a-new-password"}
    assert app.post("/api/v1/me/password/", change, REMOTE_ADDR="198.51.100.1").status_code == 204


def test_opening_wrong_slips_counts(client, db, settings):
    settings.DIZHU_GUESS_LIMITS = {"club_slip": {"address": 2}}
    assert [client.get(reverse("clubs:slip", args=["WRONG"])).status_code for _ in range(3)] == [404, 404, 429]
