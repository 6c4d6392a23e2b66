import re
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.ops.metrics import prometheus
from tables.moderation.models import Report
from tests.config.admin.dashboard.scraping import samples, scrape

PANELS = "/admin/dashboard/panels/"


def test_a_moderator_sees_open_reports_and_nothing_else(party, browser_of, make_user, operator):
    table = party()
    for status, subject in zip(("open", "open", "dismissed"), table.users, strict=True):
        Report.objects.create(subject=subject, table_id=table.id, reason="other", status=status)
    moderator = browser_of(make_user(is_staff=True))
    for page in (moderator.get("/admin/").text, moderator.get(PANELS).text):
        assert re.findall(r"<b>(\d+)</b>([\w ]+)", page) == [("2", "Open reports")]
        assert "Ledger" not in page
        assert prometheus.token() not in page
    assert moderator.get("/metrics").status_code == 403
    assert scrape(operator)["open_reports"] == 2


@pytest.mark.parametrize("remedy", ["nudge", "void"])
def test_only_the_operator_may_touch_a_table(party, browser_of, make_user, operator, remedy):
    table = party()
    path, version = f"/admin/dashboard/tables/{table.id}/{remedy}/", table.row.version
    assert browser_of(make_user(is_staff=True)).post(path).status_code == 403
    for client in (Client(), browser_of(table.users[0])):
        assert client.post(path).url.startswith("/admin/login/")
    forger = Client(enforce_csrf_checks=True)
    forger.cookies = operator.cookies
    assert forger.post(path).status_code == 403
    operator.get(path)
    assert table.row.version == version
    assert operator.post(f"/admin/dashboard/tables/nowhere/{remedy}/").status_code == 404


def test_a_refresh_without_a_staff_session_reloads_the_page(browser_of, make_user):
    for client in (Client(), browser_of(make_user())):
        response = client.get(PANELS)
        assert (response.status_code, response["HX-Refresh"], response.text) == (403, "true", "")


def test_metrics_need_the_token_that_the_dashboard_shows(operator, client, api_client, make_user):
    token = re.search(r'class="code">(\w+)<', operator.get("/admin/").text)[1]
    response = client.get("/metrics", headers={"Authorization": f"Bearer {token}"})
    assert "longest_gc_pause_seconds" in samples(response)
    assert "no-store" in response["Cache-Control"]
    for wrong in ("", "Bearer", "Bearer ", f"Bearer {token[:-1]}", f"Basic {token}", "Bearer é"):
        assert client.get("/metrics", headers={"Authorization": wrong}).status_code == 401
    assert api_client(make_user()).get("/metrics").status_code == 401


def test_a_token_in_the_environment_replaces_it(db, client, monkeypatch):
    derived = prometheus.token()
    monkeypatch.setenv("DIZHU_METRICS_TOKEN", "of my own")
    assert client.get("/metrics", headers={"Authorization": "Bearer of my own"}).status_code == 200
    assert client.get("/metrics", headers={"Authorization": f"Bearer {derived}"}).status_code == 401


def test_no_card_or_seed_is_even_read(party, operator):
    table = party()
    with time_machine.travel(timezone.now() + timedelta(minutes=5)), CaptureQueriesContext(connection) as captured:
        assert table.id in operator.get("/admin/").text
        assert table.id in operator.get(f"/admin/dashboard/tables/{table.id}/void/").text
        scrape(operator)
    assert not re.search(r'seed"|"deal"|"script"|tables_move', " ".join(query["sql"] for query in captured))
