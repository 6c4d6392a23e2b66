"""癞子 by touch. In these tests the 9s are wild."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.slow_link import tap_twice
from tests.system.browser.stacking import CLASSIC
from tests.system.browser.table_page import cards_in

HAND = "Ah As Ad Ks Kh Kd Qs Qh Qd Js Jh 9s 9h 7s 6d 5c 4h"
KITTY = "9c Jd 3s"
GAPS = "D 2s 2h 2c As Ah Ac Ks Kh Kc Qs Qh 9s 8s 7s 6s 5s"

HELD_REQUESTS = """() => {
  const get = fetch;
  const released = new Promise((release) => Object.assign(window, { release }));
  window.fetch = (...request) => released.then(() => get(...request));
}"""


@pytest.fixture
def others(stacked):
    return stacked(CLASSIC | {"wild": True}, [HAND, "2s 2h"], KITTY, wild="9", options={"counter": True})


def test_wild_cards_are_revealed_marked_and_read_and_show_what_they_stand_for(others, phone):
    table, page = phone.table, phone.page
    rank, callouts = page.locator(".wild-rank"), table.record(".callout")
    assert cards_in(rank) == "?"
    table.press("bid-3")
    expect(rank).to_have_accessible_name("癞子: 9")
    eventually(lambda: [shown["callout"] for shown in callouts()] == ["wild"])
    assert table.held()[:4] == ["9s", "9h", "9c", "As"]
    expect(page.locator("#hand [data-wild]")).to_have_text(["癞"] * 3)

    table.select("9s 7s 3s")
    table.control("play").tap()
    expect(page.get_by_role("alert").filter(has_text="牌型")).to_be_visible()
    phone.tap("重选")

    table.select("9s 7s 6d 5c 4h")
    tap_twice(table.control("play"))
    options = table.dialog.locator(".option")
    expect(options).to_have_count(2)
    assert [cards_in(option) for option in options.all()] == ["8s 7s 6d 5c 4h", "7s 6d 5c 4h 3s"]
    phone.tap("关闭")
    assert len(table.raised()) == 5
    table.control("play").tap()
    options.last.tap()
    expect(table.front(0).locator("[data-wild]")).to_have_attribute("data-rank", "3")

    others.act(1, "pass")
    others.act(2, "pass")
    table.play("9h 3s")  # it has one reading, so nothing is asked
    assert sorted(cards_in(table.front(0)).split()) == ["3h", "3s"]

    others.act(1, "play", cards="2s 2h")
    others.act(2, "pass")
    table.control("hint").tap()  # only a soft bomb beats it
    table.press("play")
    expect(table.front(0)).to_have_text("软炸弹")


def test_the_result_and_the_replay_show_what_a_wild_card_stood_for(others, phone):
    others.act(0, "bid", 3)
    for cards in ["As Ah Ad Ks Kh Kd Qs Qh Qd Js Jh Jd", "9h 9c", "3s"]:
        others.act(0, "play", cards=cards)
        others.act(1, "pass")
        others.act(2, "pass")
    expect(phone.table.cards).to_have_count(5)
    phone.table.select("9s 7s 6d 5c 4h")
    phone.table.control("play").tap()
    phone.table.dialog.locator(".option").first.tap()
    expect(phone.table.result.locator("[data-pile=last] [data-wild]")).to_have_attribute("data-rank", "8")

    phone.page.goto(others.snapshot()["replay"])
    phone.tap("跳到结算")
    expect(phone.table.front(0).locator("[data-wild]")).to_have_attribute("data-rank", "8")


def test_a_hint_is_played_as_it_was_meant_without_a_question(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC | {"wild": True}, [GAPS, "7c 6c 5h 4d 3c"], "3s 3h 3d", wild="9", first=1)
    others.act(1, "bid", 3)
    others.act(1, "play", cards="7c 6c 5h 4d 3c")
    others.act(2, "pass")
    table.control("hint").tap()
    expect(table.selected).to_have_count(5)
    assert table.raised() == ["9s", "8s", "7s", "6s", "5s"]

    table.press("play")  # the 9 could be a 4 too
    assert cards_in(table.front(0)) == "9s 8s 7s 6s 5s"


def test_readings_that_arrive_after_the_turn_has_passed_are_dropped(others, phone):
    table = phone.table
    table.press("bid-3")
    phone.page.evaluate(HELD_REQUESTS)
    table.select("9s 7s 6d 5c 4h")
    table.control("play").tap()
    others.act(0, "play", cards="3s")  # as from another device
    others.act(1, "pass")
    others.act(2, "pass")
    expect(table.front(2)).to_have_text("不出")

    phone.page.evaluate("release()")
    expect(table.control("play")).to_be_enabled()
    expect(table.dialog).to_have_count(0)
    expect(table.cards).to_have_count(19)
