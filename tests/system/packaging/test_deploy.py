import asyncio
import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support import services
from tests.support.loops import run_apart
from tests.support.proxies import DEPLOY, DOMAIN, NGINX, Proxy
from tests.support.requirements import require
from tests.support.servers import PASSWORD, Server, eventually

pytestmark = pytest.mark.slow

RECOVERIES_PER_ADDRESS = 100


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    require(NGINX and shutil.which("openssl"), "nginx or openssl is not installed")
    require(services.are_installed(), "PostgreSQL or Redis is not installed")
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        with ExitStack() as reserved:  # held until nginx needs them, so that nothing else is given them
            ports = [reserved.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(2)]
            nginx = Proxy(tmp_path_factory.mktemp("nginx"), *ports)
            variables = {
                "DATABASE_URL": stack.enter_context(services.Postgres()).new_database(),
                "REDIS_URL": stack.enter_context(services.Redis()).url(),
                "DIZHU_URL": nginx.origin,
                "DIZHU_TRUSTED_PROXIES": "127.0.0.1",
            }
            nginx.webs = [stack.enter_context(Server(folder, name=f"web{n}", **variables)) for n in range(2)]
        yield stack.enter_context(nginx.before(nginx.webs))


def submit(browser, page, action, origin, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    return browser.post(action, data={"csrfmiddlewaretoken": token, **fields}, headers={"Origin": origin})


def sit_down(proxy, browser):
    """As a guest, with bots. Returns the table's id."""
    return submit(browser, "/", "/play/classic/", proxy.origin).headers["location"].split("/")[2]


def first_snapshot(proxy, table, query="", **headers):
    """With asyncio, because the threaded client can stall when TLS 1.3 has it read and write at once."""

    async def listen():
        url, options = f"wss://{proxy.authority}/ws/v1/tables/{table}/{query}", {"ssl": proxy.tls, "open_timeout": 60}
        async with connect(url, sock=proxy.connection(), additional_headers=headers, **options) as opened:
            return json.loads(await asyncio.wait_for(opened.recv(), 60))

    return run_apart(listen())


def test_a_form_is_posted_over_https_and_its_cookies_stay_there(proxy):
    with proxy.browser() as browser:
        page = browser.get(f"/t/{sit_down(proxy, browser)}/")
        assert page.status_code == 200
        assert f"{proxy.origin}/t/" in page.text
        assert page.headers["strict-transport-security"].startswith("max-age=15552000")
        assert {cookie.name: cookie.secure for cookie in browser.cookies.jar} == {"csrftoken": True, "sessionid": True}


@pytest.mark.parametrize("origin", ["https://other.example.com", f"http://{DOMAIN}"])
def test_a_form_from_another_origin_is_refused(proxy, origin):
    with proxy.browser() as browser:
        assert submit(browser, "/", "/play/classic/", origin).status_code == 403


def test_a_cookie_opens_a_socket_only_from_our_own_page(proxy):
    with proxy.browser() as browser:
        table = sit_down(proxy, browser)
        cookie = f"sessionid={browser.cookies['sessionid']}"
    assert first_snapshot(proxy, table, Cookie=cookie, Origin=proxy.origin)["id"] == table
    with pytest.raises(InvalidStatus, match="403"):
        first_snapshot(proxy, table, Cookie=cookie, Origin="https://other.example.com")


def test_plain_http_is_sent_to_https(proxy):
    page = httpx.get(f"http://127.0.0.1:{proxy.http_port}/rules/", headers={"Host": DOMAIN}, timeout=60)
    assert (page.status_code, page.headers["location"]) == (301, f"https://{DOMAIN}/rules/")


def test_both_processes_serve_and_static_files_are_compressed(proxy):
    with proxy.browser() as browser:
        stylesheet = re.search(r'href="(/static/[^"]+\.css)"', browser.get("/").text)[1]
        assert browser.get(stylesheet).headers["content-encoding"] == "gzip"
        served = [f'"127.0.0.1:{web.port}" "200"' for web in proxy.webs]
        eventually(lambda: browser.get("/healthz").is_success and all(line in proxy.logs for line in served))


@pytest.mark.parametrize("lost", [0, 1])
def test_either_process_takes_over_a_table_from_the_other(proxy, lost):
    with proxy.browser() as browser:
        table = sit_down(proxy, browser)
        proxy.webs[lost].kill()
        try:
            eventually(lambda: browser.get(f"/api/v1/tables/{table}/").is_success)
            cookie = f"sessionid={browser.cookies['sessionid']}"
            assert first_snapshot(proxy, table, Cookie=cookie, Origin=proxy.origin)["id"] == table
        finally:
            proxy.webs[lost].start()


def test_a_limit_counts_the_clients_own_address_whatever_it_claims(proxy):
    def guess(browser, number):
        body = {"username": f"nobody{number}", "recovery_code": "wrong", "password": PASSWORD}
        return browser.post("/api/v1/auth/recover/", json=body, headers={"X-Forwarded-For": f"192.0.2.{number}"})

    with proxy.browser("127.0.0.3") as guesser, proxy.browser("127.0.0.4") as neighbour:
        answers = [guess(guesser, number).status_code for number in range(RECOVERIES_PER_ADDRESS + 1)]
        assert answers == [400] * RECOVERIES_PER_ADDRESS + [429]
        assert guess(neighbour, 200).status_code == 400


def test_no_ticket_slip_invitation_or_table_id_is_logged(proxy):
    with proxy.browser() as browser:
        table = sit_down(proxy, browser)
        headers = {"X-CSRFToken": browser.cookies["csrftoken"], "Origin": proxy.origin}
        ticket = browser.post("/api/v1/auth/ticket/", headers=headers).json()["ticket"]
        assert first_snapshot(proxy, table, f"?ticket={ticket}")["id"] == table
        httpx.get(f"http://127.0.0.1:{proxy.http_port}/clubs/slip/SECRET/", timeout=60)
        browser.get("/clubs/slip/SECRET/")
        browser.get("/clubs/abc123/join/SECRET/")
        browser.get("/clubs/%73lip/SECRET/")
        browser.get(f"/t/{table}/hands/")
        browser.get("/admin/setup/SECRET/")
        browser.get(
            "/accounts/login/?next=/clubs/slip/SECRET/", headers={"Referer": f"{proxy.origin}/clubs/slip/SECRET/"}
        )
    paths = ["/ws/v1/tables/-/", "/t/-/", "/clubs/slip/-/", "/clubs/abc123/join/-/", "/accounts/login/"]
    eventually(lambda: all(f'"GET {path}"' in proxy.logs for path in paths))
    written = proxy.logs + "".join(web.output for web in proxy.webs)
    assert "SECRET" not in written
    assert ticket not in written
    assert table not in written


def test_more_sockets_stay_open_than_debians_own_limit_allows(proxy):
    def log_in():
        with proxy.browser() as browser:
            return {"Authorization": f"Bearer {browser.post('/api/v1/auth/guest/', json={}).json()['token']}"}

    async def hold(logins):
        url, options = f"wss://{proxy.authority}/ws/v1/me/", {"ssl": proxy.tls, "open_timeout": 60}
        async with AsyncExitStack() as stack:
            opening = (connect(url, sock=proxy.connection(), additional_headers=each, **options) for each in logins)
            sockets = [await stack.enter_async_context(each) for each in opening]
            return [await (await each.ping()) for each in sockets]

    assert len(run_apart(hold([log_in(), log_in(), log_in()] * 134))) > 768 / 2  # a worker has two connections a socket


def test_systemd_accepts_the_units(tmp_path):
    require(shutil.which("systemd-analyze"), "systemd is not installed")
    units = [*DEPLOY.glob("*.service"), *DEPLOY.glob("*.target")]
    for unit in units:
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/dizhu/bin/dizhu", sys.executable))
    names = [tmp_path / unit.name.replace("@", "@8001") for unit in units]
    done = subprocess.run(["systemd-analyze", "verify", *names], capture_output=True, text=True)
    assert len(units) == 4
    assert (done.returncode, [line for line in done.stderr.splitlines() if "dizhu" in line]) == (0, [])
