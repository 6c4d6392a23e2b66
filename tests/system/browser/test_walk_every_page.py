"""Each page in tests/system/security/rights/, on a phone. A new route must be listed there, so it is walked too."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.test import RequestFactory
from playwright.sync_api import sync_playwright

from accounts.common.error_views import server_error
from tests.support.servers import Server
from tests.system.browser.axe import require_axe, serious_findings
from tests.system.browser.conftest import QUIET
from tests.system.browser.phone import UPRIGHT, Phone
from tests.system.security import rights
from tests.system.security.conftest import plan_night, wait, world

__all__ = ["plan_night", "wait", "world"]

FROM_INSIDE = [("/", "player"), ("/t/{open}/", "player"), ("/clubs/{club}/", "owner"), ("/clubs/", "owner")]
ERRORS = [("/nothing/", "anonymous"), ("/moderation/", "member"), ("/t/{playing}/", "outsider")]
AFTER_A_TAP = [
    ("/", "member", "#match button"),
    ("/clubs/{club}/slips/", "owner", "main .rows button"),
    ("/clubs/{club}/roster/", "owner", "main button.primary"),
]
# axe-core will not judge a colour that lies on a picture, so the felt loses its weave.
UNFOLD = """() => {
  document.body.style.backgroundImage = "none";
  for (const details of document.querySelectorAll("details")) details.open = true;
}"""
WIDTH_IN_LARGE_TEXT = """() => {
  document.documentElement.toggleAttribute("data-large-text", true);
  return document.documentElement.scrollWidth;
}"""


def pages_of(world):
    """Each whole page as whoever sees most of it, and the public ones as a stranger."""
    for address, people in rights.taking("GET"):
        who = next(one for one in ("anonymous", "owner", "player", "admin") if one in people)
        if not address.startswith("/api/") or address.endswith("/docs/"):
            response = world.ask(who, "GET", address)
            if response.status_code == 200 and b"<html" in response.body:
                yield address, who
    yield from [*FROM_INSIDE, *ERRORS]


def serving_a_copy(folder, secret_key):
    server = Server(folder, pace=1, DIZHU_SECRET_KEY=secret_key)
    server.home.mkdir()
    with closing(sqlite3.connect(server.home / "dizhu.sqlite3")) as copy:
        connection.connection.backup(copy)
    return server


def faults_of(page):
    page.locator("[data-schema]:not(:has(.opblock-tag))").wait_for(state="detached")  # the API's docs draw themselves
    page.evaluate(UNFOLD)
    faults = serious_findings(page)
    if (width := page.evaluate(WIDTH_IN_LARGE_TEXT)) > UPRIGHT["width"]:
        faults.append(f"{width} px wide in large text")
    return faults


@pytest.mark.slow
def test_no_page_has_a_serious_axe_finding_or_is_wider_than_a_phone(chromium, world, settings, tmp_path):
    require_axe()
    pages, crash, faults = list(pages_of(world)), server_error(RequestFactory().get("/")).text, {}
    assert len(pages) > 80

    # Playwright is started here, after the world is built, since it shuts Django's ORM out of this thread.
    with serving_a_copy(tmp_path, str(settings.SECRET_KEY)) as server, sync_playwright() as playwright:
        phone = Phone(playwright.chromium.launch(executable_path=chromium, args=QUIET), server)

        def visit(address, who):
            phone.page.goto("about:blank")  # or the last page would go on polling, as somebody else
            phone.context.clear_cookies()
            if cookie := world.credentials(who, cookie=True).get("Cookie"):
                phone.context.add_cookies([{"name": "sessionid", "value": cookie.split("=")[1], "url": server.url}])
            response = phone.page.goto(world.address(address))
            assert response.ok != ((address, who) in ERRORS), address
            faults[address, who] = faults_of(phone.page)

        with phone.excusing("status of 40"):
            for address, who in pages:
                visit(address, who)
        for address, who, button in AFTER_A_TAP:
            visit(address, who)
            for field in phone.page.locator("textarea").all():
                field.fill("张三")
            with phone.page.expect_navigation():
                phone.page.locator(button).first.tap()
            faults[address, button] = faults_of(phone.page)
        phone.page.route("/crash/", lambda route: route.fulfill(body=crash, content_type="text/html"))
        visit("/crash/", "anonymous")

    assert {page: found for page, found in faults.items() if found} == {}
    assert phone.faults == []
