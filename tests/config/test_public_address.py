from ipaddress import ip_network

import httpx
import pytest

from config.server.proxies import ForwardedMiddleware
from config.settings import environment
from config.settings.proxies import address
from tests.support.commands import succeeds
from tests.support.loops import run_apart
from tests.support.servers import Server

HTTPS = {"DIZHU_URL": "https://ddz.example.com"}


def seen(peer, *headers, kind="http", proxies=("10.0.0.0/24",)):
    """The client's address and scheme as the application gets them."""
    scopes = []

    async def application(scope, _receive, _send):
        scopes.append(scope)

    lines = [tuple(header.encode("latin-1").split(b": ")) for header in headers]
    scope = {"type": kind, "scheme": "http", "client": (peer, 5000), "headers": lines}
    middleware = ForwardedMiddleware(application, list(map(ip_network, proxies)))
    run_apart(middleware(scope, None, None))
    return scopes[0]["client"][0], scopes[0]["scheme"]


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://DDZ.example.com/", "https://ddz.example.com"),
        ("https://ddz.example.com:443", "https://ddz.example.com"),
        ("https://ddz.example.com:8443", "https://ddz.example.com:8443"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://例子.test", "https://xn--fsqu00a.test"),
    ],
)
def test_the_address_is_spelled_as_a_browser_sends_it(monkeypatch, url, origin):
    monkeypatch.setenv("DIZHU_URL", url)
    assert address().origin == origin


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DIZHU_URL", "ddz.example.com"),
        ("DIZHU_URL", "https://ddz.example.com/play"),
        ("DIZHU_URL", "https://ddz.example.com:port"),
        ("DIZHU_URL", "https://me:hunter2@ddz.example.com"),
        ("DIZHU_URL", "https://"),
        ("DIZHU_TRUSTED_PROXIES", "nginx"),
        ("DIZHU_PACE", "fast"),
        ("DIZHU_PACE", "inf"),
        ("DIZHU_TIME_ZONE", "Beijing"),
        ("DIZHU_TIME_ZONE", ""),
    ],
)
def test_a_bad_value_is_named_but_not_repeated(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    [line] = environment.mistakes()
    assert line.startswith(f"{variable} must")
    assert "hunter2" not in line


def test_a_trusted_proxy_gives_the_address_and_scheme_of_pages_and_sockets():
    headers = "x-forwarded-for: 203.0.113.7", "x-forwarded-proto: https"
    assert seen("10.0.0.1", *headers) == ("203.0.113.7", "https")
    assert seen("::ffff:10.0.0.1", *headers, kind="websocket") == ("203.0.113.7", "wss")


def test_nobody_else_is_believed():
    headers = "x-forwarded-for: 10.0.0.1", "x-forwarded-proto: https"
    assert seen("203.0.113.7", *headers) == ("203.0.113.7", "http")
    assert seen("127.0.0.1", *headers, proxies=()) == ("127.0.0.1", "http")


def test_a_chain_of_proxies_is_followed_only_to_the_first_stranger():
    assert seen("10.0.0.1", "x-forwarded-for: 192.0.2.1, 203.0.113.7, 10.0.0.2")[0] == "203.0.113.7"
    assert seen("10.0.0.1", "x-forwarded-for: 192.0.2.1", "x-forwarded-for: 2001:db8::7")[0] == "2001:db8::7"


def test_nonsense_from_a_proxy_changes_nothing():
    assert seen("10.0.0.1", "x-forwarded-for: 192.0.2.1, \xff", "x-forwarded-proto: ftp") == ("10.0.0.1", "http")


def test_one_setting_makes_the_deployment_check_clean(tmp_path):
    lines = succeeds(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **HTTPS)
    assert lines == ["System check identified no issues (0 silenced)."]


def test_plain_http_is_sent_to_https_except_for_the_health_check(tmp_path):
    with Server(tmp_path, **HTTPS) as server, httpx.Client(base_url=server.url, timeout=60) as direct:
        page = direct.get("/rules/?a=1", headers={"X-Forwarded-Proto": "https"})
        assert (page.status_code, page.headers["location"]) == (301, "https://ddz.example.com/rules/?a=1")
        assert direct.get("/healthz").status_code == 200
        assert direct.get("/healthz", headers={"Host": "other.example.com"}).status_code == 400
