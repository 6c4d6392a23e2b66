from importlib.metadata import version

import pytest

from config.server.pages import _turn_away
from config.settings import environment, proxies

APP = "https://app.example.com"
PREFLIGHT = {"Origin": APP, "Access-Control-Request-Method": "POST"}
ALLOW = "Access-Control-Allow-Origin"


@pytest.fixture
def listed(settings, db):
    settings.CORS_ALLOWED_ORIGINS = [APP]


def test_no_origin_is_allowed_by_default(client):
    assert ALLOW not in client.options("/api/v1/auth/guest/", headers=PREFLIGHT)


def test_a_listed_origin_may_send_a_token_and_a_key_but_no_cookie(listed, client):
    answer = client.options("/api/v1/auth/guest/", headers=PREFLIGHT)

    assert answer[ALLOW] == APP
    assert {"authorization", "content-type", "idempotency-key"} <= {*answer["Access-Control-Allow-Headers"].split(", ")}
    assert "Access-Control-Allow-Credentials" not in answer


def test_a_cookie_writes_nothing_from_a_listed_origin(listed, api_client, make_user):
    browser = api_client()
    browser.force_login(make_user())
    browser.get("/accounts/profile/")
    headers = {"Origin": APP, "X-CSRFToken": browser.cookies["csrftoken"].value}

    assert browser.post("/api/v1/auth/ticket/", headers=headers).json()["code"] == "csrf_failed"


@pytest.mark.parametrize(
    ("path", "origin"), [("/", APP), ("/api/v1/site/", f"{APP}.example.org"), ("/api/v1/site/", "null")]
)
def test_pages_and_other_origins_stay_closed(listed, client, path, origin):
    assert ALLOW not in client.get(path, headers={"Origin": origin})


def test_errors_and_repeated_answers_can_be_read(listed, api_client):
    headers = {"Origin": APP, "Idempotency-Key": "a-random-key-for-this-guest"}
    answers = [api_client().post("/api/v1/auth/guest/", {}, headers=headers) for _ in range(2)]
    answers.append(api_client().get("/api/v1/me/", headers=headers))

    assert [(answer.status_code, answer[ALLOW]) for answer in answers] == [(201, APP), (201, APP), (401, APP)]


def test_an_overloaded_server_still_says_when_to_retry(listed):
    answer = _turn_away(
        {"type": "http", "method": "GET", "path": "/api/v1/me/", "headers": [(b"origin", APP.encode())]}
    )

    assert answer[ALLOW] == APP
    assert "Retry-After" in answer["Access-Control-Expose-Headers"]


def test_origins_are_read_as_a_browser_sends_them(monkeypatch):
    monkeypatch.setenv("DIZHU_API_ORIGINS", "https://App.Example.com:443/, http://localhost:5173 capacitor://localhost")

    assert proxies.api_origins() == [APP, "http://localhost:5173", "capacitor://localhost"]


@pytest.mark.parametrize("typed", ["*", "null", "app.example.com", "https://*.example.com", f"{APP}/play", "file://"])
def test_anything_but_an_origin_stops_the_start(monkeypatch, typed):
    monkeypatch.setenv("DIZHU_API_ORIGINS", typed)

    assert [mistake.split()[0] for mistake in environment.mistakes()] == ["DIZHU_API_ORIGINS"]


def test_the_site_tells_its_version_and_features(client, db):
    site = client.get("/api/v1/site/").json()

    assert site["version"] == version("dizhu")
    assert {"guests", "sign_up", "daily"} <= set(site["features"])
    assert [feature for feature in site["features"] if feature.startswith("wechat")] == []
