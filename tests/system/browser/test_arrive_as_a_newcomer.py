import struct

import pytest
from playwright.sync_api import expect

from engine.catalog import GAMES
from tests.system.browser.axe import serious_findings
from tests.system.browser.loading import Traffic

BUDGET_BYTES = 150_000


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_without_scrolling_deals_cards_at_a_table_within_its_budget(phone, game):
    page = phone.page
    page.goto("/")
    button = page.locator(f'#against-bots [formaction="/play/{game}/"]').first.bounding_box()
    page.touchscreen.tap(button["x"] + button["width"] / 2, button["y"] + button["height"] - 4)
    expect(phone.table.cards.first).to_be_visible()

    phone.page.locator("#table[data-connected=true]").wait_for()
    table_id = phone.table.id
    page.goto("about:blank")
    traffic = Traffic(page)
    phone.table.open(table_id)
    page.wait_for_load_state()

    assert f"{traffic.static_url}django_htmx/htmx-2.min.js" in " ".join(traffic.urls), "the call banner is counted too"
    assert traffic.bytes <= BUDGET_BYTES
    assert traffic.bytes > 30_000, "the cache was not cold"
    announced = page.locator("script[src], link[rel=modulepreload]").evaluate_all(
        "(all) => all.map((one) => one.src ?? one.href)"
    )
    assert {url for url in traffic.urls if url.endswith(".js")} == set(announced)


def test_the_front_page_has_no_serious_finding_and_can_go_on_a_home_screen(phone):
    phone.page.goto("/")
    session = phone.context.new_cdp_session(phone.page)
    found = session.send("Page.getAppManifest")
    assert found["errors"] == []

    manifest = phone.context.request.get(found["url"]).json()
    assert (manifest["name"], manifest["start_url"], manifest["display"]) == ("Dizhu", "/", "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", phone.context.request.get(icon["src"]).body()[16:24])
        assert icon["sizes"] == f"{width}x{height}"
    assert serious_findings(phone.page) == []
