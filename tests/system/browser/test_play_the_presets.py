"""欢乐, 癞子 and 竞技 at the table: calls, secret answers and the open hand."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.geometry import CLASHES, each_screen
from tests.system.browser.slow_link import tap_twice
from tests.system.browser.stacking import CLASSIC, HAPPY, KITTY, STRONG_HAND
from tests.system.browser.table_page import play_until


@pytest.mark.slow
def test_a_hand_of_wild_cards_against_bots_is_played_by_touch(phone):
    """癞子 has all that 欢乐 has."""
    table = phone.table
    phone.create_room("经典斗地主", "癞子")
    phone.tap("机器人补位")
    phone.tap("准备")
    play_until(table.is_finished, table)
    assert sum(table.scores()) == 0 != table.scores()[0]


def test_a_caller_robs_back_raises_in_secret_and_shows_the_hand(stacked, phone):
    table = phone.table
    others = stacked(HAPPY, [STRONG_HAND], KITTY)
    expect(table.controls).to_have_text(["不叫", "叫地主"])
    phone.page.keyboard.press("y")
    expect(table.front(0)).to_have_text("叫地主")
    others.act(1, "rob")
    others.act(2, "pass")
    expect(table.controls).to_have_text(["不抢", "抢地主"])

    tap_twice(table.control("rob"))  # the raises appear under the finger
    expect(table.controls).to_have_text(["不加倍", "加倍", "超级加倍"])
    others.act(1, "raise", 4)
    expect(table.front(1)).to_have_text("已选择")
    expect(table.front(2)).to_have_text("不抢")
    assert [clash for _ in each_screen(phone.page) for clash in phone.page.evaluate(CLASHES)] == []
    table.press("raise-2")
    others.act(2, "raise", 1)
    expect(table.front(1)).to_have_text("超级加倍")

    expect(table.controls).to_have_text(["不明牌", "明牌"])
    table.press("show-true")
    expect(table.plate(0)).to_contain_text("×2 明牌")
    expect(table.at_stake).to_have_text(str(4 * 2 * 2 * (4 + 1)))


def test_the_farmers_double_in_secret_and_a_spectator_sees_only_who_has_chosen(stacked, phone, new_phone, server):
    others = stacked(CLASSIC | {"raises": "farmers"}, first=2)
    watcher = new_phone()
    watcher.log_in_as(server.register())
    watcher.table.open(others.id)
    others.act(2, "bid", 3)
    expect(phone.table.controls).to_have_text(["不加倍", "加倍"])
    phone.table.press("double-true")
    expect(phone.table.front(0)).to_have_text("加倍")
    expect(watcher.table.front(0)).to_have_text("已选择")
    others.act(1, "double", False)
    expect(watcher.table.front(0)).to_have_text("加倍")
    expect(watcher.table.controls).to_have_count(0)
