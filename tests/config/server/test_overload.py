"""More requests than a server can answer."""

import asyncio
import json
import select
import sqlite3
import sys
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import httpx
import psutil
import pytest
from django.conf import settings

from config.server import lanes
from config.server.lanes import Abandoned, Lane, Overloaded
from config.server.pages import lane_of
from tables.live import lag
from tests.support import ROOT
from tests.support.servers import PATIENCE, PLAIN_HTTP, Server


async def stays():
    await asyncio.Event().wait()


async def hangs_up():
    pass


async def outcomes(lane, *clients, one_ends_early=False):
    """Sends a request for each client while the lane's thread is held up. Returns what became of each."""
    release = threading.Event()
    first = asyncio.create_task(lane.run(release.wait, stays))
    others = [asyncio.create_task(lane.run(lambda: "answered", client)) for client in clients]
    await asyncio.sleep(0)
    if one_ends_early:
        await asyncio.wait(others, return_when=asyncio.FIRST_COMPLETED)
    release.set()
    await first
    results = await asyncio.gather(*others, return_exceptions=True)
    assert (lane.running, lane.line) == ([], {})
    return [result if isinstance(result, str) else type(result) for result in results]


@pytest.mark.parametrize(("limit", "value", "answered"), [("MAX_WAITING", 2, 2), ("STUCK_SECONDS", 0, 1)])
def test_nobody_joins_a_line_that_is_full_or_stuck(monkeypatch, limit, value, answered):
    monkeypatch.setattr(lanes, limit, value)
    before = lanes.figures()

    results = asyncio.run(outcomes(Lane("test", 1), *[stays] * 4))

    assert results == ["answered"] * answered + [Overloaded] * (4 - answered)
    assert lanes.figures().refused_total - before.refused_total == 4 - answered <= lanes.figures().refused_lately


def test_a_request_does_not_wait_for_ever(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_WAIT_SECONDS", 0.01)
    assert asyncio.run(outcomes(Lane("test", 1), stays, one_ends_early=True)) == [Overloaded]


def test_no_work_is_done_for_a_client_that_has_gone():
    assert asyncio.run(outcomes(Lane("test", 1), hangs_up, stays, one_ends_early=True)) == [Abandoned, "answered"]


def test_pages_wait_while_a_move_is_late(monkeypatch):
    monkeypatch.setattr(lag, "_LATE", 0)
    monkeypatch.setattr(lanes, "_REST_WHILE_LATE", 3600)
    lane = Lane("test", 2, gives_way=True)

    async def scenario():
        await lane.run(str, stays)
        with lag.handling_move():
            page = asyncio.create_task(lane.run(lambda: "answered", stays))
            await asyncio.sleep(0.02)
            assert len(lane.line) == 1
        return await page

    assert asyncio.run(scenario()) == "answered"


@pytest.mark.parametrize(("cpu_clock", "most_running"), [(time.monotonic, 1), (lambda: 0, 3)], ids=["busy", "waiting"])
def test_pages_get_more_threads_only_when_they_leave_the_cpu_idle(monkeypatch, cpu_clock, most_running):
    monkeypatch.setattr(time, "process_time", cpu_clock)
    monkeypatch.setattr(lanes, "_SLOW_SECONDS", 3600)
    lane, together = Lane("test", 3, gives_way=True), threading.Barrier(most_running, timeout=PATIENCE)

    def page():
        time.sleep(0.05)
        running = len(lane.running)
        together.wait()
        return running

    async def scenario():
        return await asyncio.gather(*(lane.run(page, stays) for _ in range(3)))

    assert max(asyncio.run(scenario())) == most_running


def test_a_slow_page_does_not_slow_the_others_down(monkeypatch):
    """The clock stands still while the others run, so none of them can be waiting for time to pass."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now, process_time=lambda: clock.now)
    monkeypatch.setattr(lanes, "time", clock)
    lane, release = Lane("test", 2, gives_way=True), threading.Event()

    async def scenario():
        export = asyncio.create_task(lane.run(release.wait, stays))
        await asyncio.sleep(0)
        clock.now = 1
        try:
            return [await lane.run(lambda: "answered", stays) for _ in range(3)]
        finally:
            release.set()
            await export

    assert asyncio.run(scenario()) == ["answered"] * 3


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("POST /api/v1/tables/abc123/actions/", lanes.MOVES),
        ("POST /api/v1/tables/abc123/auto-play/", lanes.MOVES),
        ("GET /api/v1/tables/abc123/", lanes.TABLES),
        ("GET /api/v1/tables/abc123/hints/", lanes.TABLES),
        ("POST /api/v1/tables/abc123/check/", lanes.TABLES),
        ("POST /api/v1/tables/join/", lanes.PAGES),
        ("GET /t/abc123/", lanes.PAGES),
        ("GET /healthz", lanes.HEALTH),
        (f"GET {settings.STATIC_URL}site/site.css", lanes.FILES),
    ],
)
def test_each_kind_of_request_has_its_lane(request_line, lane):
    assert lane_of(*request_line.split()) is lane


WITH_SHORT_LINES = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import config.asgi, config.cli
from config.server import lanes
lanes.MAX_WAITING, lanes.MAX_WAIT_SECONDS = 20, {PATIENCE}
lanes.PAGES = lanes.Lane("pages", 6)
config.cli.main()
"""


def test_a_server_whose_pages_are_stuck_turns_more_away_and_still_serves_its_tables(tmp_path):
    command = [sys.executable, "-c", WITH_SHORT_LINES]
    with Server(tmp_path, command=command) as server, ExitStack() as stack:
        player = server.register()
        table = player.post("tables/", rules={"game": "classic"})["id"]
        database = stack.enter_context(closing(sqlite3.connect(server.home / "dizhu.sqlite3", timeout=PATIENCE)))
        database.execute("BEGIN IMMEDIATE")
        threads_before = psutil.Process(server.process.pid).num_threads()
        crowd = [stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, PATIENCE))) for _ in range(60)]
        for guest in crowd:
            guest.request("POST", "/api/v1/auth/guest/", "{}", {"Content-Type": "application/json"})

        for guest in crowd[-5:]:  # their refusals show that the line is full
            assert select.select([guest.sock], [], [], PATIENCE)[0]
        page = httpx.get(server.url, **PLAIN_HTTP)
        error = httpx.get(f"{server.url}/api/v1/games/", headers={"Accept-Language": "en"}, **PLAIN_HTTP)
        assert (page.status_code, page.headers["Refresh"]) == (503, page.headers["Retry-After"])
        assert "网站" in page.text
        assert (error.status_code, error.json()["code"]) == (503, "overloaded")
        assert 0 < int(error.headers["Retry-After"]) <= 10
        assert httpx.get(f"{server.url}/healthz", **PLAIN_HTTP).status_code == 200
        assert player.get(f"tables/{table}/")["id"] == table
        assert psutil.Process(server.process.pid).num_threads() - threads_before < 25

        database.rollback()
        answers = [guest.getresponse() for guest in crowd]
        assert {answer.status for answer in answers} == {201, 503}
        assert all(("token" in json.load(answer)) == (answer.status == 201) for answer in answers)
