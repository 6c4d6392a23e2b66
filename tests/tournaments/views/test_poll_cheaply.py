"""Polls through the fast path that a real server uses (config/server/polls.py)."""

import gzip
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.http import HttpRequest
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext
from django.urls import resolve
from django.utils import timezone

from accounts.clubs.models import Membership
from accounts.common import polls
from accounts.models import User
from config.server.polls import PollHandler
from tests.tournaments.views.reading import page

ROUTES = ["", "standings/", "desk/"]


@pytest.fixture(autouse=True)
def copies(monkeypatch):
    """Cached pages never expire, however slow the machine is, until a test calls `a_second_passes`."""
    monkeypatch.setattr(polls, "FRESH_SECONDS", 3600)
    monkeypatch.setattr(polls, "_MAX_AGE_SECONDS", 3600)
    monkeypatch.setattr(polls, "_cache", {})
    return polls._cache


def a_second_passes(copies):
    for copy in copies.values():
        copy.fresh_until = 0


class OpenPage:
    def __init__(self, client, path):
        self.path, self.digest, self.html = path, "none", ""
        self._cookie = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())

    @property
    def scope(self):
        headers = {"host": "testserver", "cookie": self._cookie, "accept-encoding": "gzip", "x-shown": self.digest}
        return {
            "type": "http",
            "method": "GET",
            "path": self.path,
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
        }

    def poll(self):
        response = PollHandler().answer(self.scope, resolve(self.path))
        if response.content:
            is_compressed = response.get("Content-Encoding") == "gzip"  # a very short answer is not
            self.html = (gzip.decompress(response.content) if is_compressed else response.content).decode()
            self.digest = re.search(r'"X-Shown": "(\w+)"', self.html)[1]
        return "reload" if "HX-Refresh" in response else response.status_code


@pytest.fixture
def rendered():
    names = []

    def note(template, **_):
        names.append(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


@pytest.mark.parametrize("route", ROUTES)
def test_an_unchanged_page_costs_no_query_and_no_rendering(start_night, browse, copies, rendered, route):
    night = start_night(3)
    opened = OpenPage(browse(night.organiser), page(night, route))
    assert opened.poll() == 200
    rendered.clear()
    with CaptureQueriesContext(connection) as queries:
        assert [opened.poll() for _ in range(3)] == [204] * 3
    assert not queries
    a_second_passes(copies)
    assert (opened.poll(), rendered) == (204, [])


@pytest.mark.parametrize("route", ["", "standings/"])
def test_a_change_costs_many_readers_the_queries_of_one(start_night, browse, copies, rendered, route):
    night = start_night(6)
    pages = [OpenPage(browse(player), page(night, route)) for player in night.players]
    assert {each.poll() for each in pages} == {200}
    night.rule("correct-score", user=str(night.players[0].pk), amount=77)
    a_second_passes(copies)
    assert pages[0].poll() == 200
    rendered.clear()
    with CaptureQueriesContext(connection) as queries:
        assert {each.poll() for each in pages[1:]} == {200}
    assert not queries
    assert not {"tournaments/parts/field.html", "tournaments/parts/board.html"} & set(rendered)
    assert all("+77" in each.html for each in pages)


def test_each_reader_gets_their_own_place_and_language(plan_night, browse):
    night = plan_night(2)
    night.check_in(night.players[0])
    readers = [(night.players[0], "en"), (night.players[1], "en"), (night.players[1], "zh-hans")]
    pages = [OpenPage(browse(*reader), page(night)) for reader in readers]
    assert [each.poll() for each in pages] == [200] * 3
    assert ["You are checked in" in each.html for each in pages] == [True, False, False]
    assert ["1 registered" in each.html for each in pages] == [True, True, False]


def test_a_reader_below_the_leaders_still_sees_their_own_line(start_night, browse):
    night = start_night(12)
    night.rule("correct-score", user=str(night.players[0].pk), amount=-77)
    last, organiser = (OpenPage(browse(user), page(night)) for user in (night.players[0], night.organiser))
    assert (last.poll(), organiser.poll()) == (200, 200)
    assert ["Your place" in each.html for each in (last, organiser)] == [True, False]


def test_the_opening_of_check_in_reaches_an_open_page(plan_night, browse, copies):
    night = plan_night(1, starts_at=(timezone.now() + timedelta(minutes=40)).isoformat())
    opened = OpenPage(browse(night.players[0]), page(night))
    assert (opened.poll(), "check-in/" in opened.html) == (200, False)
    night.wait(601)
    a_second_passes(copies)
    assert (opened.poll(), "check-in/" in opened.html) == (200, True)


@pytest.mark.parametrize("route", ROUTES)
def test_a_poll_shows_nothing_to_those_whom_the_page_refuses(plan_night, browse, make_user, route):
    night = plan_night(1)
    assert OpenPage(browse(night.organiser), page(night, route)).poll() == 200
    for client in (browse(), browse(make_user(is_staff=True))):
        assert OpenPage(client, page(night, route)).poll() == "reload"
    assert OpenPage(browse(night.players[0]), page(night, route)).poll() == ("reload" if route == "desk/" else 200)
    assert OpenPage(browse(night.organiser), f"/tournaments/gone/{route}").poll() == "reload"


@pytest.mark.parametrize(
    "end",
    [
        lambda client, user: client.logout(),
        lambda client, user: Membership.objects.filter(user=user).delete(),
        lambda client, user: User.objects.filter(pk=user.pk).update(is_active=False),
        lambda client, user: User.objects.filter(pk=user.pk).update(password="another"),
    ],
    ids=["logged out", "left the club", "barred", "new password"],
)
def test_an_open_page_loses_its_access_a_second_later(plan_night, browse, copies, end):
    night = plan_night(1)
    client = browse(night.players[0])
    opened = OpenPage(client, page(night))
    assert opened.poll() == 200
    end(client, night.players[0])
    a_second_passes(copies)
    assert opened.poll() == "reload"


def test_those_who_ask_together_share_one_build(transactional_db):
    together, builds = threading.Barrier(8), []

    def ask(_):
        together.wait()
        try:
            return polls.cached_in_process(HttpRequest(), "key", lambda: builds.append(1) or "built", lambda: "stamp")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(ask, range(8))) == {"built"}
    assert len(builds) == 1
