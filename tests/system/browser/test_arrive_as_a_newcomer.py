import re
import struct
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from engine.catalog import GAMES
from tests.system.browser.axe import serious_findings
from tests.system.browser.geometry import SMALLEST
from tests.system.browser.loading import Traffic

BUDGET_BYTES = 150_000


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_without_scrolling_deals_cards_at_a_table_within_its_budget(phone, game):
    page = phone.page
    page.goto("/")
    if game == "chuxiong":
        phone.choose("三人")
        page.evaluate("scrollTo(0, 0)")
    button = page.locator("#start").bounding_box()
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


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_bots_then_friends_then_people_fit_on_the_smallest_phone(new_phone, server, language):
    phone = new_phone(size=SMALLEST)
    page = phone.page

    def fit(*parts):
        page.goto("/")
        boxes = [page.locator(part).bounding_box() for part in (*parts, "#against-bots", "#friends", "#match", ".dock")]
        in_order = all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(boxes))
        return in_order and page.evaluate("document.documentElement.scrollWidth") == SMALLEST["width"]

    page.context.add_cookies([{"name": "django_language", "value": language, "url": server.url}])
    assert fit()
    host = server.register()
    host.post("tables/", rules={"game": "classic"}, preset="wild")
    phone.log_in_as(host)
    assert fit(".own-tables")


def test_the_chosen_mode_carries_to_the_room_where_the_form_follows_the_preset(phone):
    page = phone.page
    phone.choose("经典", "高手", "癞子")
    expect(page.locator("#start")).to_have_accessible_name(re.compile("癞子.*高手机器人"))

    phone.tap("创建房间", "link")
    expect(page.locator("[name=preset]:checked")).to_have_value("wild")
    phone.tap("标准", "radio")
    page.get_by_text("高级选项").tap()
    expect(page.locator("[name=bidding]:checked")).to_have_value("points")
    page.locator("[name=open_hand][value=true]").tap()  # as it was first shown
    phone.tap("确定创建")

    phone.table.wait_until_connected()
    rules = phone.context.request.get(f"/api/v1/tables/{phone.table.id}/").json()["rules"]
    assert (rules["bidding"], rules["wild"], rules["open_hand"]) == ("points", False, True)


def test_rules_that_do_not_go_together_cannot_be_chosen_together(phone):
    def choice(name, value):
        return phone.page.locator(f"[name={name}][value={value}]")

    phone.page.goto("/new/classic/")
    phone.page.get_by_text("高级选项").tap()
    choice("doubling", "true").tap()
    expect(choice("raises", "everyone")).to_be_disabled()
    expect(choice("bidding", "rob")).to_be_disabled()

    choice("mode", "speed").tap()
    choice("preset", "wild").tap()
    expect(choice("mode", "full")).to_be_checked()
    expect(choice("mode", "speed")).to_be_disabled()
    expect(choice("doubling", "true")).to_be_disabled()

    choice("preset", "standard").tap()
    expect(phone.page.locator("[data-clashes]:disabled")).to_have_count(0)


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
