"""A form or an API request that is sent twice is carried out once, and answered the same."""

import copy
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import httpx
import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.clubs.models import Announcement, Club
from accounts.clubs.services.clubs import create_club
from accounts.models import User
from accounts.site.models import StoredAnswer
from config.ops.cleanup import clean_up
from tables.models import Table
from tests.support.forms import form_in
from tests.support.servers import PASSWORD, PLAIN_HTTP, Server

pytestmark = pytest.mark.django_db

KEY = {"Idempotency-Key": "0123456789abcdef"}
BOTS = {"rules": {"game": "classic"}, "hands": 1}
NEWCOMER = {"username": "张三", "password": PASSWORD}


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def club(browser, make_user):
    owner = make_user()
    browser.force_login(owner)
    return create_club(owner, "牌友会")


def send_twice(browser, path, fields, *, first_is_lost=True):
    cookies = copy.deepcopy(browser.cookies)
    first = browser.post(path, fields)
    if first_is_lost:
        browser.cookies = cookies
    second = browser.post(path, fields)
    assert (second.status_code, second.get("Location"), second.content) == (
        first.status_code,
        first.get("Location"),
        first.content,
    )
    return second


@pytest.mark.parametrize("first_is_lost", [True, False])
def test_signing_up_twice_logs_in_and_shows_the_recovery_code(browser, first_is_lost):
    fields = form_in(browser.get("/accounts/signup/"), field="username") | NEWCOMER
    answer = send_twice(browser, "/accounts/signup/", fields, first_is_lost=first_is_lost)
    assert browser.get(answer["Location"]).context["code"]
    assert User.objects.count() == 1


@pytest.mark.parametrize("path", ["/play/classic/", "/match/join/classic/"])
def test_an_anonymous_visitors_two_taps_make_one_guest(browser, path):
    send_twice(browser, path, form_in(browser.get("/"), field="csrfmiddlewaretoken"))
    assert str(User.objects.get().pk) == browser.get("/api/v1/me/").json()["id"]
    assert Table.objects.count() == (path == "/play/classic/")


def test_a_slip_used_twice_logs_its_owner_in(browser, make_user, api_client):
    owner = make_user()
    roster = f"/api/v1/clubs/{create_club(owner, '牌友会').pk}/roster/"
    api_client(owner).post(f"{roster}import/", {"text": "王芳"})
    [slip] = api_client(owner).post(f"{roster}slips/").json()["slips"]
    path = f"/clubs/slip/{slip['code'].replace('-', '')}/"
    send_twice(browser, path, form_in(browser.get(path), field="csrfmiddlewaretoken"))
    assert browser.get("/api/v1/me/").json()["id"] == slip["user"]


def test_the_same_words_from_a_new_page_are_a_new_announcement(browser, club):
    path = f"/clubs/{club.pk}/announcements/"
    for count in (1, 2):
        send_twice(browser, path, form_in(browser.get(path), field="text") | {"text": "今晚八点"})
        assert Announcement.objects.count() == count


def test_only_a_pages_latest_form_is_repeated(browser, club):
    token = form_in(browser.get(f"/clubs/{club.pk}/"), field="csrfmiddlewaretoken")["csrfmiddlewaretoken"]
    for action in ("close", "reopen", "close"):
        browser.post(f"/clubs/{club.pk}/{action}/", {"csrfmiddlewaretoken": token})
    assert Club.objects.get().closed_at


def test_another_file_is_another_request(browser, club):
    path = f"/clubs/{club.pk}/roster/"
    fields = form_in(browser.get(path), field="file")
    names = ("王芳", "王芳", "李明")
    drafts = [
        browser.post(path, fields | {"file": SimpleUploadedFile("a.txt", name.encode())})["Location"] for name in names
    ]
    assert drafts[0] == drafts[1] != drafts[2]


def test_another_browser_is_not_given_the_answer(browser):
    fields = form_in(browser.get("/accounts/signup/"), field="username") | NEWCOMER
    browser.post("/accounts/signup/", fields)
    other = Client(enforce_csrf_checks=True)
    other.get("/accounts/signup/")
    assert other.post("/accounts/signup/", fields).status_code == 403
    assert "sessionid" not in other.cookies


def test_after_logging_out_a_reload_is_not_given_the_answer(browser, club):
    path = f"/clubs/{club.pk}/announcements/"
    fields = form_in(browser.get(path), field="text") | {"text": "今晚八点"}
    browser.post(path, fields)
    del browser.cookies["sessionid"]
    assert browser.post(path, fields)["Location"].startswith("/accounts/login/")


def test_an_anonymous_visitors_refused_form_stores_nothing(browser):
    browser.post("/accounts/login/", form_in(browser.get("/accounts/login/"), field="username") | NEWCOMER)
    assert not StoredAnswer.objects.exists()


def test_a_key_opens_one_table_even_after_a_restart(api_client, make_user):
    client = api_client(make_user())
    first = client.post("/api/v1/tables/against-bots/", BOTS, headers=KEY)
    cache.clear()
    second = client.post("/api/v1/tables/against-bots/", BOTS, headers=KEY)
    assert (second.status_code, second.json(), Table.objects.count()) == (201, first.json(), 1)


def test_a_key_belongs_to_its_caller(api_client, make_user):
    for _ in range(2):
        api_client(make_user()).post("/api/v1/clubs/", {"name": "牌友会"}, headers={"Idempotency-Key": "1"})
    assert Club.objects.count() == 2


def test_a_key_is_refused_for_another_request_unless_the_first_was_refused(api_client, make_user):
    client = api_client(make_user())
    answers = [client.post("/api/v1/clubs/", {"name": name}, headers=KEY) for name in ("", "甲队", "乙队")]
    assert [answer.status_code for answer in answers] == [400, 201, 409]
    assert answers[-1].json()["code"] == "idempotency_key_reused"


@pytest.mark.parametrize("key", ["", "1", "k" * 256, "é" * 16])
def test_an_anonymous_visitor_needs_a_key_that_nobody_else_would_choose(api_client, key):
    answer = api_client().post("/api/v1/auth/guest/", {}, headers={"Idempotency-Key": key})
    assert (answer.status_code, answer.json()["code"], User.objects.count()) == (400, "invalid_idempotency_key", 0)


def test_an_answer_is_stored_unreadably_and_for_a_day(api_client, time_machine):
    tokens = {api_client().post("/api/v1/auth/guest/", {}, headers=KEY).json()["token"] for _ in range(2)}
    stored = StoredAnswer.objects.get()
    assert len(tokens) == 1
    assert tokens.pop() not in stored.encrypted
    time_machine.move_to(stored.expires_at + StoredAnswer.LIFETIME / 100)
    clean_up()
    assert not StoredAnswer.objects.exists()


def test_taps_that_overlap_or_hang_up_are_answered_once_by_a_real_server(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, **PLAIN_HTTP) as phone:
        fields = form_in(phone.get("/accounts/signup/"), field="username") | NEWCOMER
        headers = {
            "Cookie": f"csrftoken={phone.cookies['csrftoken']}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        body = urlencode(fields)
        lines = [f"{name}: {value}" for name, value in (headers | {"Content-Length": len(body)}).items()]

        def tap(_):
            return httpx.post(f"{server.url}/accounts/signup/", content=body, headers=headers, **PLAIN_HTTP)

        with socket.create_connection(("127.0.0.1", server.port)) as first:
            first.sendall(
                "\r\n".join(["POST /accounts/signup/ HTTP/1.1", "Host: 127.0.0.1", *lines, "", body]).encode()
            )
            phone.get("/healthz")  # by now the sign-up has begun, and its password is still being hashed
        with ThreadPoolExecutor(3) as pool:
            answers = list(pool.map(tap, range(3)))
        assert [answer.status_code for answer in answers] == [302] * 3
        [session] = {answer.cookies["sessionid"] for answer in answers}
        assert phone.get("/api/v1/me/", headers={"Cookie": f"sessionid={session}"}).json()["username"] == "张三"
