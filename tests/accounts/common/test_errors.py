import re

import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404
from django.test import Client
from django.urls import path
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import ValidationError

from accounts.common.errors import Conflict
from config import urls

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]

LOGIN = "/api/v1/auth/login/"
FAILURES = {
    "refused": Conflict("table_full", "这桌已经坐满了。"),
    "bad": BadRequest("secret"),
    "denied": PermissionDenied("secret"),
    "missing": Http404("secret"),
    "crash": RuntimeError("secret"),
    "nested": ValidationError({"rules": {"game": ["没有这种玩法。"]}}),
}


def fail(request, how):
    raise FAILURES[how]


urlpatterns = [
    path("fail/<how>/", fail),
    path("api/fail/<how>/", api_view()(permission_classes([])(fail))),
    *urls.urlpatterns,
]
handler400, handler403, handler404, handler500 = urls.handler400, urls.handler403, urls.handler404, urls.handler500


@pytest.fixture
def client():
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


def error_of(response):
    body = response.json()
    assert re.search(r"[一-鿿]", body["message"]), body
    return response.status_code, body["code"]


@pytest.mark.parametrize(
    ("how", "status", "code"),
    [
        ("refused", 409, "table_full"),
        ("bad", 400, "bad_request"),
        ("denied", 403, "forbidden"),
        ("missing", 404, "not_found"),
        ("crash", 500, "server_error"),
    ],
)
def test_a_failure_is_json_in_the_api_and_a_page_elsewhere(client, how, status, code):
    answer, page = client.get(f"/api/fail/{how}/"), client.get(f"/fail/{how}/")
    assert error_of(answer) == (status, code)
    assert page.status_code == status
    assert answer.json()["message"] in page.text
    assert "回到首页" in page.text
    assert "secret" not in page.text + answer.text


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", "malformed_json"),
        (b'{"username": "\\ud800", "password": "x"}', "malformed_json"),
        (b"[]", "invalid_input"),
        (b"null", "invalid_input"),
        (b"7", "invalid_input"),
        (b"{}", "invalid_input"),
        (b'{"username": "a\\u0000b", "password": "x"}', "invalid_input"),
        (b'{"username": [], "password": "x"}', "invalid_input"),
        (b'{"username": null, "password": "x"}', "invalid_input"),
        (b'{"username": "", "password": "x"}', "invalid_input"),
        (b'{"username": "%s", "password": "x"}' % (b"a" * 300), "invalid_input"),
    ],
)
def test_a_bad_body_is_refused_in_chinese(client, body, code):
    assert error_of(client.post(LOGIN, body, "application/json")) == (400, code)


def test_a_validation_error_names_its_field(client):
    assert client.get("/api/fail/nested/").json() == {
        "code": "invalid_input",
        "message": "rules.game：没有这种玩法。",
        "fields": {"rules.game": ["没有这种玩法。"]},
    }


def test_a_request_of_the_wrong_kind_has_a_code(client, settings):
    too_big = b" " * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    assert error_of(client.post("/api/v1/nothing/")) == (404, "not_found")
    assert error_of(client.get(LOGIN)) == (405, "method_not_allowed")
    assert error_of(client.post(LOGIN, HTTP_ACCEPT="text/csv")) == (406, "not_acceptable")
    assert error_of(client.post(LOGIN, too_big, "application/json")) == (413, "too_large")
    assert error_of(client.post(LOGIN, "x", "text/plain")) == (415, "unsupported_media_type")


def test_missing_or_stale_credentials_have_a_code(client, member):
    ticket = "/api/v1/auth/ticket/"
    assert error_of(client.post(ticket)) == (401, "not_authenticated")
    assert error_of(client.post(ticket, HTTP_AUTHORIZATION="Bearer \xff")) == (401, "invalid_token")
    client.force_login(member)
    assert error_of(client.post(ticket)) == (403, "csrf_failed")


@pytest.mark.parametrize(("referer", "offered"), [("http://testserver/x/", True), ("http://example.com/", False)])
def test_an_outdated_form_offers_the_way_back_within_the_site(client, referer, offered):
    page = client.post("/accounts/login/", HTTP_REFERER=referer)
    assert page.status_code == 403
    assert "页面已过期" in page.text
    assert (f'href="{referer}"' in page.text) is offered


@pytest.mark.parametrize("username", ["", "a\x00b", "a" * 300])
def test_what_django_says_of_a_field_is_in_chinese(username):
    page = Client().post("/accounts/signup/", {"username": username, "password": "bomb-and-rocket"})
    assert re.search(r"[一-鿿]", page.context["form"].errors["username"][0])
