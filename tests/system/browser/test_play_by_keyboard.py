"""Whole turns with no pointer. Every screen on the way is also checked with axe-core."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.axe import serious_findings
from tests.system.browser.stacking import CHUXIONG, CLASSIC, StackedTable
from tests.system.browser.table_page import cards_in

DESK = {"size": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}


def press(desk, keys):
    for key in keys.split():
        desk.page.keyboard.press(key)


def move(desk, keys):
    moved = desk.table.next_update()
    press(desk, keys)
    moved.wait_for()


@pytest.mark.slow
def test_a_classic_hand(new_phone, server):
    desk = new_phone(**DESK)
    page, table = desk.page, desk.table
    chain = "As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s"
    others = StackedTable(server, CLASSIC, [f"D X 2s 2h 2c {chain}", "4h 4c 4d"], "2d 3h 3c", options={"counter": True})
    others.show_on(desk)
    assert serious_findings(page) == []
    move(desk, "3")

    press(desk, "ArrowDown Space ArrowRight Space")
    assert table.raised() == ["D", "X"]
    press(desk, "?")
    page.get_by_text("键盘操作").press("Enter")
    assert serious_findings(page) == []
    press(desk, "Escape")
    assert table.raised() == ["D", "X"]
    press(desk, "Escape")
    assert table.raised() == []

    move(desk, "End Space ArrowLeft Space Enter")
    assert cards_in(table.front(0)) == "3h 3c"
    expect(table.cards.last).to_be_focused()
    others.act(1, "play", cards="4h 4c")
    others.act(2, "pass")
    expect(table.control("pass")).to_be_enabled()
    assert serious_findings(page) == []
    press(desk, "h")
    expect(table.selected).not_to_have_count(0)
    move(desk, "Escape p")
    expect(table.front(0)).to_have_text("不出")

    others.act(1, "play", cards="4d")
    others.act(2, "pass")
    for cards in ("2s 2h 2c 2d", chain):
        others.act(0, "play", cards=cards)
        others.act(1, "pass")
        others.act(2, "pass")
    expect(table.plate(0).locator("[data-alarm]")).to_have_text("2")
    expect(table.control("hint")).to_be_enabled()
    move(desk, "Home Space End Space Enter")
    expect(page.get_by_role("region", name="地主获胜")).to_be_focused()
    assert serious_findings(page) == []
    page.get_by_role("button", name="聊天", exact=True).click()  # which the result must not cover
    expect(page.locator("#chat-phrases button").first).to_be_visible()
    assert serious_findings(page) == []
    press(desk, "Escape Escape")
    expect(page.locator("#show-result")).to_be_focused()


def test_a_chuxiong_bid_trump_and_burial(new_phone, server):
    desk = new_phone(**DESK)
    page, table = desk.page, desk.table
    others = StackedTable(server, CHUXIONG, ["Qd Qd Jd Jd"])
    others.show_on(desk)
    assert serious_findings(page) == []
    move(desk, "ArrowUp ArrowRight ArrowRight Enter")
    expect(table.figure("bid")).to_have_text("90")
    others.act(1, "pass")
    others.act(2, "pass")

    expect(table.control("trump-h")).to_be_enabled()
    assert serious_findings(page) == []
    move(desk, "ArrowUp ArrowRight Space")
    expect(page.get_by_role("img", name="主牌: 红桃")).to_be_visible()

    press(desk, "ArrowDown End Space ArrowLeft Space ArrowLeft Space ArrowLeft Space")
    assert serious_findings(page) == []
    buried = table.raised()
    move(desk, "Enter")
    assert sorted(others.snapshot()["view"]["buried"]) == sorted(buried)
    assert serious_findings(page) == []
