import pytest
from playwright.sync_api import expect

from tests.system.browser.stacking import CLASSIC, KITTY, STRONG_HAND, StackedTable

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
}"""

LOOK = """() => ({
  colours: new Set([...document.querySelectorAll(".card[data-suit]")].map((card) => getComputedStyle(card).color)).size,
  text: parseFloat(getComputedStyle(document.body).fontSize),
  still: document.documentElement.hasAttribute("data-reduced-motion"),
})"""

COUNT_MOVES = """() => {
  window.moves = 0;
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    if (JSON.parse(message).type === "action") moves++;
    send.call(this, message);
  };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("storage", ["", BLOCK_STORAGE], ids=["with storage", "with storage blocked"])
def test_settings_are_remembered_and_hold_on_other_pages(new_phone, server, storage):
    phone = new_phone(reduced_motion="no-preference")
    page = phone.page
    phone.context.add_init_script(storage or ";")
    StackedTable(server, CLASSIC, [STRONG_HAND], KITTY).show_on(phone)
    assert page.evaluate(LOOK) == {"colours": 2, "text": 16, "still": False}
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator("html")).to_have_attribute("data-reduced-motion", "")
    page.emulate_media(reduced_motion="no-preference")
    expect(page.locator("html")).not_to_have_attribute("data-reduced-motion", "")

    phone.tap("菜单")
    for name in ("减少动画", "大字模式", "四色牌"):
        phone.tap(name, "switch")
    assert page.evaluate(LOOK) == {"colours": 4, "text": 19.2, "still": True}

    page.goto("/rules/")
    assert page.evaluate(LOOK) == {"colours": 4, "text": 20, "still": True}
    page.go_back()
    phone.table.wait_until_connected()
    phone.tap("菜单")
    expect(page.get_by_role("switch", name="大字模式")).to_be_checked()


def test_with_auto_pass_a_chosen_and_a_forced_pass_leave_at_the_same_moment(stacked, phone):
    page, table = phone.page, phone.table
    page.clock.install(time=0)
    others = stacked(CLASSIC, ["As Ah Ks Kh Qs Qh Js Jh Ts Th 8s 8h 7s 7h 4s 4h 3h", "9s 9h 9c 9d"], "D X 3s", first=1)
    others.act(1, "bid", 3)
    phone.tap("菜单")
    phone.tap("自动不出", "switch")
    phone.tap("关闭")
    page.evaluate(COUNT_MOVES)
    page.clock.pause_at(600)

    for passes, (cards, buttons) in enumerate([("3s", ["不出", "提示", "出牌"]), ("9s 9h 9c 9d", ["要不起"])]):
        others.act(1, "play", cards=cards)
        others.act(2, "pass")
        expect(table.controls).to_have_text(buttons)
        page.clock.run_for(700)
        if len(buttons) > 1:
            table.control("pass").tap()
        page.clock.run_for(1299)
        assert page.evaluate("moves") == passes
        page.clock.run_for(2)
        expect(table.front(0)).to_have_text("不出")
