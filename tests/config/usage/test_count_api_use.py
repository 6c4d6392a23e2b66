from collections import Counter
from datetime import date, timedelta

import pytest

from config.ops import cleanup
from config.usage import clients, counting, selectors, services
from config.usage.models import ApiDay
from config.usage.services import MAX_CLIENTS, ApiCounts

TODAY = date(2030, 3, 1)
BROWSER = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Mobile/15E148 MicroMessenger/8.0.44"


@pytest.mark.parametrize(
    ("agent", "headers", "name"),
    [
        ("PandaBot/1.2 python-httpx/0.27", {}, "PandaBot"),
        (" okhttp", {}, "okhttp"),
        ("%E6%96%97%E5%9C%B0%E4%B8%BB%20HD/3 CFNetwork/1410", {}, "斗地主 HD"),
        ("斗地主/3".encode().decode("latin-1"), {}, "斗地主"),
        ("x" * 5000, {}, "x" * 40),
        ('<b>"a\\%00%0A%E2%80%AE%ff"', {}, "ba"),
        ("%28site%29", {}, "site"),
        ("(site)", {}, "(unnamed)"),
        ("", {}, "(unnamed)"),
        (BROWSER, {"Referer": "http://ddz.example/puzzles/"}, "(site)"),
        (BROWSER, {"Cookie": "sessionid=abc"}, "(site)"),
        (BROWSER, {"Referer": "http://ddz.example/", "Authorization": "Bearer a"}, "ddz.example"),
        (BROWSER, {"Origin": "https://app.example:8443"}, "app.example:8443"),
        (BROWSER, {"Referer": "https://servicewechat.com/wx01/3/page-frame.html"}, "servicewechat.com"),
        (BROWSER, {"Origin": "null"}, "Mozilla"),
    ],
)
def test_a_client_is_named_by_its_product_or_its_page(rf, agent, headers, name):
    request = rf.get("/api/v1/site/", headers={"Host": "ddz.example", "User-Agent": agent, **headers})
    assert clients.name_of(request) == name


def test_requests_and_errors_add_up_by_day_and_pages_are_not_counted(client, time_machine):
    for _ in range(2):
        for path in ("/api/v1/site/", "/api/v1/me/", "/api/v1/nowhere/", "/healthz"):
            client.get(path, headers={"User-Agent": "PandaBot/1"})
            counting.flush()
        time_machine.shift(timedelta(hours=12))
    assert selectors.api_use([TODAY, TODAY + timedelta(days=1)]) == [("PandaBot", 3, 6, 4)]
    time_machine.shift(timedelta(days=90))
    cleanup.clean_up()
    assert ApiDay.objects.get().day == TODAY + timedelta(days=1)


def test_made_up_names_take_bounded_memory(client, monkeypatch):
    monkeypatch.setattr(counting, "_MAX_CLIENTS", 2)
    for name in "abcdea":
        client.get("/api/v1/site/", headers={"User-Agent": name})
    assert counting._api[TODAY].requests == {"a": 2, "b": 1, "(others)": 3}


def test_made_up_names_do_not_push_out_a_client_that_comes_later():
    junk = Counter(f"junk{number}" for number in range(300))
    services.add_api_use(TODAY, ApiCounts(junk, junk))
    services.add_api_use(TODAY, ApiCounts(Counter({"PandaBot": 2, "(site)": 1}), Counter()))
    uses = {use.name: use for use in selectors.api_use([TODAY])}
    assert len(uses) == MAX_CLIENTS + 2
    assert (uses["PandaBot"].requests, uses["(site)"].requests, uses["(others)"][2:]) == (2, 1, (251, 251))
