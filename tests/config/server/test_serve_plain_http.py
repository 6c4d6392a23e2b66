"""Without HTTPS. Public addresses are given in-process, or in a header on loopback."""

import json
import re
from ipaddress import IPv6Network, ip_network

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from config.server import proxies
from config.server.proxies import ForwardedMiddleware, PlainHttpMiddleware, _own_ipv6_subnets
from tests.support.commands import dizhu
from tests.support.loops import run_apart
from tests.support.servers import PASSWORD, PLAIN_HTTP, Server

PUBLIC = "93.184.216.34"


def answer(peer, headers=None, *, kind="http", path="/api/v1/me/", proxies=()):
    """What the client is sent, which is nothing if it reaches the application."""
    sent = []

    async def application(*_):
        pass

    async def send(message):
        sent.append(message)

    lines = [(name.encode(), value.encode()) for name, value in (headers or {}).items()]
    scope = {"type": kind, "scheme": "http", "method": "GET", "path": path, "client": (peer, 5000), "headers": lines}
    site = ForwardedMiddleware(PlainHttpMiddleware(application), list(map(ip_network, proxies)))
    run_apart(site(scope, None, send))
    return sent


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("plain")) as server:
        yield server


@pytest.fixture
def server(running):
    (running.home / "untrusted_proxy").unlink(missing_ok=True)
    return running


@pytest.mark.parametrize(
    "peer", ["127.0.0.1", "192.168.1.9", "10.1.2.3", "172.20.10.2", "100.64.0.7", "::1", "fd00::9", "fe80::9%eth0"]
)
def test_private_networks_are_served(peer):
    assert not answer(peer)


@pytest.mark.parametrize("peer", [PUBLIC, f"::ffff:{PUBLIC}", "2400:cb00::1"])
def test_a_public_address_is_refused_whatever_it_claims(peer):
    claims = {"x-forwarded-for": "192.168.1.9", "x-forwarded-proto": "https", "accept-language": "en"}
    start, body = answer(peer, claims)
    assert (start["status"], json.loads(body["body"])["code"]) == (403, "https_required")
    assert b"same Wi-Fi" in body["body"]
    assert answer(peer, claims, kind="websocket") == [{"type": "websocket.close"}]
    assert not answer(peer, path="/healthz")


def test_an_ipv6_neighbour_on_the_same_wifi_is_served(monkeypatch):
    assert IPv6Network("2400:cb00:0:1::/64") not in _own_ipv6_subnets()
    monkeypatch.setattr(proxies, "_own_ipv6_subnets", lambda: [IPv6Network("2400:cb00:0:1::/64")])
    assert not answer("2400:cb00:0:1::77")
    assert answer("2400:cb00:0:2::77")


@pytest.mark.parametrize("proxies", [(), ["127.0.0.1"]], ids=["untrusted", "trusted"])
def test_behind_a_proxy_it_is_the_client_and_its_scheme_that_count(proxies):
    assert answer("127.0.0.1", {"x-forwarded-for": PUBLIC}, proxies=proxies)
    assert answer("127.0.0.1", {"x-real-ip": PUBLIC}, proxies=proxies)
    assert not answer("127.0.0.1", {"x-forwarded-for": "192.168.1.9"}, proxies=proxies)
    assert not answer("127.0.0.1", {"x-forwarded-for": PUBLIC, "x-forwarded-proto": "https"}, proxies=proxies)


def test_the_operator_may_accept_the_risk(settings):
    settings.DIZHU_ALLOW_PUBLIC_HTTP = True
    assert not answer(PUBLIC)
    assert not answer(PUBLIC, kind="websocket")


def test_the_refusal_is_a_styled_page_in_chinese_and_the_log_gives_the_remedy(server):
    with httpx.Client(base_url=server.url, headers={"X-Forwarded-For": PUBLIC}, **PLAIN_HTTP) as outsider:
        page = outsider.get("/admin/")
        assert (page.status_code, "局域网" in page.text) == (403, True)
        assert outsider.get(re.search(r'href="(/static/[^"]+\.css)"', page.text)[1]).is_success
    player = server.register()
    table = player.post("tables/", rules={"game": "classic"})["id"]
    with pytest.raises(InvalidStatus, match="403"):
        player.socket(table, **{"X-Forwarded-For": PUBLIC}).__enter__()
    assert server.output.count("DIZHU_ALLOW_PUBLIC_HTTP") == 1
    assert (server.home / "untrusted_proxy").read_text() == "127.0.0.1"


def test_behind_https_without_its_settings_log_in_and_doctor_name_them(server):
    with httpx.Client(base_url=server.url, headers={"Host": "ddz.example.com"}, **PLAIN_HTTP) as browser:
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', browser.get("/accounts/login/").text)[1]
        form = {"username": "张三", "password": PASSWORD, "csrfmiddlewaretoken": token}
        forged = browser.post("/accounts/login/", data=form, headers={"Origin": "https://other.example.com"})
        assert (forged.status_code, "DIZHU_URL" in forged.text) == (403, False)
        assert not (server.home / "untrusted_proxy").exists()

        page = browser.post("/accounts/login/", data=form, headers={"Origin": "https://ddz.example.com"})
    assert (page.status_code, "DIZHU_TRUSTED_PROXIES" in page.text, "cookie" in page.text.lower()) == (403, True, False)
    status, lines = dizhu(server.home, "doctor", "--wait", "0")
    assert (status, lines[0].startswith("Requests come through a proxy at 127.0.0.1")) == (1, True)


@pytest.mark.parametrize(("secure", "source"), [(False, "ws://192.168.1.5:8000"), (True, "wss://192.168.1.5:8000")])
def test_the_content_policy_names_this_hosts_sockets_for_older_iphones(client, db, secure, source):
    policy = client.get("/terms/", secure=secure, headers={"Host": "192.168.1.5:8000"})["Content-Security-Policy"]
    assert {"default-src 'self'", f"connect-src 'self' {source}"} <= set(policy.split("; "))
