"""A real server, a real Chromium, and a phone for each person."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.requirements import require
from tests.support.servers import Server
from tests.system.browser.phone import PATIENCE_MS, Phone
from tests.system.browser.stacking import StackedTable

# The shell has no window to draw round each page, and so opens one in a quarter of the time.
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    names = [os.environ["DIZHU_CHROMIUM"]] if os.environ.get("DIZHU_CHROMIUM") else CHROMIUMS
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def chromium():
    path = find_chromium()
    require(path, "Chromium is not on PATH, and DIZHU_CHROMIUM does not name it")
    return path


@pytest.fixture(scope="package")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture(scope="module")
def browser(chromium):
    """Playwright keeps an event loop running in this thread, where Django's ORM and `asyncio.run` then refuse
    to work. Ending it with each module keeps it from other tests, in whatever order they run."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=QUIET) as launched:
        yield launched


@pytest.fixture
def new_phone(browser, server):
    """`new_phone()`, or `new_phone(size=SIDEWAYS, server=another)`. A fault on any of them fails the test."""
    phones = []

    def make(server=server, **options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield make
    faults = [fault for phone in phones for fault in phone.faults]
    for phone in phones:
        phone.context.close()
    assert faults == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def stacked(phone):
    """`stacked(rules, hands, kitty)` deals those cards, with `phone` at the table in seat 0."""

    def deal(*arguments, **terms):
        table = StackedTable(phone.server, *arguments, **terms)
        table.show_on(phone)
        return table

    return deal
