import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.stacking import CLASSIC, KITTY, STRONG_HAND
from tests.system.browser.table_page import cards_in


def test_bids_that_are_too_low_are_greyed(stacked, phone):
    stacked(CLASSIC, first=2).act(2, "bid", 2)

    expect(phone.table.controls).to_have_text(["不叫", "1 分", "2 分", "3 分"])
    expect(phone.table.enabled_controls).to_have_text(["不叫", "3 分"])
    expect(phone.table.front(2)).to_have_text("2 分")


def test_only_those_who_are_asked_may_double(stacked, phone, new_phone):
    others = stacked(CLASSIC | {"doubling": True}, kitty=KITTY, first=1)
    silent, passed = phone.table, new_phone()
    others.show_on(passed, seat=1)
    passed.table.press("pass")
    others.act(2, "bid", 3)

    expect(silent.controls).to_have_text(["不加倍", "加倍"])
    expect(passed.table.prompt).to_have_text("等待加倍…")
    expect(passed.table.controls).to_have_count(0)
    kitty = phone.page.get_by_role("group", name="底牌")
    assert cards_in(kitty) == "? ? ?"
    phone.screenshot("doubling")

    silent.press("double-true")
    expect(passed.table.front(0)).to_have_text("加倍")
    expect(passed.table.controls).to_have_count(0)
    others.act(2, "double", True)
    expect(silent.plate(0)).to_contain_text("×4")
    assert cards_in(kitty) == KITTY


def test_the_swap_prompts_waits_and_sends_the_cards_round(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC | {"mode": "swap"}, [STRONG_HAND, "5s 5h 5c", "7s 7h 7c"], KITTY)
    packets = table.record(".packet")
    swap = phone.page.get_by_role("button", name="换牌")
    expect(table.prompt).to_have_text("请选择三张手牌进行更换")
    table.select("6s 4h")
    expect(swap).to_be_disabled()
    table.select("3c")
    expect(swap).to_be_enabled()
    phone.screenshot("swap")

    swap.tap()
    expect(table.prompt).to_have_text("等待其他玩家选牌…")
    expect(table.cards).to_have_count(14)
    others.act(1, "swap", cards="5s 5h 5c")
    others.act(2, "swap", cards="7s 7h 7c")

    expect(table.cards).to_have_count(17)
    direction = others.snapshot()["view"]["swap"]["direction"]
    words, received = {1: ("换给了下家", "7s 7h 7c"), -1: ("换给了上家", "5s 5h 5c")}[direction]
    expect(table.prompt).to_contain_text(words)
    assert cards_in(table.cards.filter(has_text="换")) == received
    journeys = [(int(packet["from"]), int(packet["to"])) for packet in packets()]
    assert journeys == [(seat, (seat + direction) % 3) for seat in range(3)]


def test_the_table_shows_plays_roles_and_what_is_still_unseen(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND, "9s 9c 9d", "Jh Jc Jd"], KITTY, options={"counter": True})
    counter = phone.page.get_by_role("group", name="记牌器")
    table.press("bid-3")
    expect(counter.locator("b")).to_have_text([*"003212333333332"])

    table.play("3c 3s")
    others.act(1, "play", cards="9s 9c")
    others.act(2, "pass")

    expect(table.front(2)).to_have_text("不出")
    expect(counter.locator("b")).to_have_text([*"003212331333332"])
    expect(table.front(1)).to_have_text("对子")
    assert cards_in(table.front(1)) == "9s 9c"
    for seat, (role, count) in enumerate([("地主", 18), ("农民", 15), ("农民", 17)]):
        expect(table.plate(seat)).to_contain_text(role)
        expect(table.plate(seat).get_by_label(f"剩 {count} 张牌")).to_be_attached()
    expect(table.at_stake).to_have_text("6")
    expect(phone.page.locator("#controls").get_by_role("timer")).to_be_visible()
    phone.screenshot("classic-in-play")


def test_auto_play_moves_for_you_until_one_tap_cancels_it(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND], KITTY)
    table.press("bid-3")
    phone.tap("托管")
    expect(table.front(0).get_by_role("img")).to_be_visible()
    expect(table.controls).to_contain_text(["托管中"])
    phone.screenshot("auto-play")
    cards = table.held()

    table.control("take-over").tap()
    expect(table.controls).to_have_count(0)
    others.act(1, "pass")
    others.act(2, "pass")

    expect(table.control("hint")).to_be_enabled()
    assert not others.snapshot()["seats"][0]["auto_play"]
    assert table.held() == cards


@pytest.mark.slow
def test_the_result_is_itemised_and_everyone_can_play_again(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC | {"stake": 5}, ["D X As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s 2s 2h 2c"], "2d Ah Ac")
    callouts = table.record("[data-callout]")
    table.press("bid-3")
    for cards in ("2s 2h 2c 2d", "As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s", "Ah Ac"):
        others.act(0, "play", cards=cards)
        others.act(1, "pass")
        others.act(2, "pass")
    expect(table.cards).to_have_count(2)
    expect(table.at_stake).to_have_text("60")
    table.play("D X")

    assert table.scores() == [240, -120, -120]
    expect(table.result.get_by_role("heading")).to_have_text("地主获胜")
    items = ["底分 5", "叫分 ×3", "炸弹 1 个 ×2", "王炸 ×2", "春天 ×2"]
    expect(table.result.get_by_role("listitem")).to_have_text(items)
    eventually(lambda: "王炸" in [callout["text"] for callout in callouts()])
    phone.screenshot("classic-spring-result")

    phone.tap("再来一局")
    expect(table.root).to_have_attribute("data-status", "waiting")
    for client in others.clients[1:]:
        assert client.post(f"tables/{others.id}/rematch/")["id"] == table.id
    expect(table.cards).to_have_count(17)
