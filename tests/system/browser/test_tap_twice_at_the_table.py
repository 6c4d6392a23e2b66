"""The second tap lands where the first did, on whatever has appeared there."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.stacking import CHUXIONG, CLASSIC, KITTY, STRONG_HAND

SLOW_LINK = """
  const [send, get] = [WebSocket.prototype.send, fetch];
  WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 500); };
  window.fetch = (...request) => new Promise((resume) => setTimeout(resume, 500)).then(() => get(...request));
"""
HELD_LINK = """
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    if (JSON.parse(message).type === "action") window.letThrough = () => send.call(this, message);
    else send.call(this, message);
  };
"""
# It is the page that taps again, just as `selector` appears, so that no timing of the test's own comes into it.
TAP_AGAIN = """(selector) => {
  addEventListener("click", ({ clientX, clientY }) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      setTimeout(() => {
        const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
        const hit = document.elementFromPoint(clientX, clientY);
        hit.dispatchEvent(tap);
        window.secondTap = hit.className;
      });
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  }, { capture: true, once: true });
  window.secondTap = null;
}"""


@pytest.fixture(params=["fast", pytest.param("slow", marks=pytest.mark.slow)])
def link(request, phone):
    if request.param == "slow":
        phone.context.add_init_script(SLOW_LINK)


def tap_twice(page, button, *, again_on):
    button.tap(trial=True)
    page.evaluate(TAP_AGAIN, again_on)
    button.tap()
    assert page.wait_for_function("() => window.secondTap !== null && [secondTap]").json_value() == ["tap-cover"]


@pytest.mark.usefixtures("link")
def test_a_bid_does_not_name_trump_nor_a_suit_leave_the_kitty(stacked, phone):
    table, others = phone.table, stacked(CHUXIONG)
    tap_twice(phone.page, table.control("bid-spring"), again_on="[data-control=trump-h]:enabled")
    tap_twice(phone.page, table.control("trump-h"), again_on="[data-control=kitty-false]:enabled")
    table.press("kitty-true")
    view = others.snapshot()["view"]
    assert (view["trump"], view["phase"]) == ("h", "bury")


@pytest.mark.usefixtures("link")
def test_ready_does_not_cancel_itself_nor_a_sheet_close_as_it_opens(phone, server):
    host, page = server.register(), phone.page
    table_id = host.post("tables/", rules=CLASSIC)["id"]
    phone.log_in_as(host)
    phone.table.open(table_id)

    tap_twice(page, page.locator("[data-room=ready]"), again_on="[data-room=unready]")
    tap_twice(page, page.locator("#open-menu"), again_on=".sheet")

    expect(phone.table.dialog).to_be_visible()
    assert host.get(f"tables/{table_id}/")["seats"][0]["ready"]


def test_a_double_tap_skips_none_of_the_coachs_notes(phone):
    page = phone.page
    phone.choose("经典")
    phone.tap("新手教学")
    tap_twice(page, page.locator("#guide-offer"), again_on="#guide-note [data-note=goal]")
    expect(page.locator("#guide-note [data-note]")).to_have_attribute("data-note", "goal")


def test_a_quick_player_is_not_held_up_and_the_same_key_twice_acts_once(stacked, phone):
    table, page = phone.table, phone.page
    stacked(CLASSIC, [STRONG_HAND], KITTY)
    table.wait_until_guard_lifts()
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so the guard never lifts by itself
    table.press("bid-3")
    table.select("3c")
    expect(table.selected).to_have_count(1)

    page.locator("#open-menu").press("Enter")
    table.dialog.get_by_role("button", name="关闭").press("Enter")
    expect(table.dialog).to_be_visible()
    table.dialog.get_by_role("button", name="关闭").press("Space")
    expect(table.dialog).to_be_hidden()


def test_a_tap_while_the_answer_is_on_its_way_does_not_lift_the_guard(stacked, phone):
    table, page = phone.table, phone.page
    page.add_init_script(HELD_LINK)
    stacked(CHUXIONG)
    box = table.control("bid-spring").bounding_box()
    table.control("bid-spring").tap()
    table.wait_until_guard_lifts()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    covers = table.record(".tap-cover")

    page.evaluate("letThrough()")

    expect(table.control("trump-h")).to_be_enabled()
    assert covers()
