"""Which stored answer a repeated request gets, and when it no longer gets one."""

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from knox.models import AuthToken
from rest_framework.test import APIClient

from accounts import idempotency
from accounts.clubs.services.clubs import create_club

KEY = {"Idempotency-Key": "0123456789abcdef"}
CONFIRMED = {"current_password": "bomb-and-rocket"}


def test_each_form_of_a_page_is_carried_out_once(client, member):
    club = create_club(member, "牌友会")
    client.force_login(member)
    for text in ("今晚八点", "带上水杯", "今晚八点"):
        client.post(f"/clubs/{club.pk}/announcements/", {"text": text, "idempotency_key": "1-2-3-4"})
    assert club.announcements.count() == 2


@pytest.mark.parametrize("by_cookie", [False, True])
def test_a_device_that_was_logged_out_is_not_given_its_old_recovery_code(api_client, member, by_cookie):
    app = APIClient() if by_cookie else api_client(member)
    if by_cookie:
        app.force_login(member)
    first, second = (
        app.post("/api/v1/me/recovery-code/", CONFIRMED, format="json", headers=KEY).json() for _ in range(2)
    )
    assert first["recovery_code"] == second["recovery_code"]
    AuthToken.objects.all().delete()
    Session.objects.all().delete()
    assert app.post("/api/v1/me/recovery-code/", CONFIRMED, format="json", headers=KEY).status_code == 401


def test_a_repeat_does_not_hold_its_thread_until_a_dead_process_lets_go(api_client, member, monkeypatch):
    monkeypatch.setattr(idempotency, "_WAIT_SECONDS", 0)
    app = api_client(member)

    def send():
        return app.post("/api/v1/clubs/", {"name": "牌友会"}, format="json", headers=KEY)

    with monkeypatch.context() as dying:
        dying.setattr(cache, "delete", lambda key: None)
        first = send()
    repeat = send()
    assert (repeat.status_code, repeat.json()["code"], repeat["Retry-After"]) == (503, "overloaded", "0")
    cache.clear()
    assert send().json() == first.json()


def test_a_request_that_ends_its_own_token_is_answered_again(api_client, member):
    app = api_client(member)
    assert [app.post("/api/v1/me/delete/", CONFIRMED, headers=KEY).status_code for _ in range(2)] == [204, 204]
