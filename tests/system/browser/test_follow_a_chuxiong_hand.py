import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.stacking import CHUXIONG
from tests.system.browser.table_page import cards_in

KITTY = "Qd Qd Jd Jd"


def up_to_the_burial(table, bid=80, landlord=0):
    table.act(landlord, "bid", bid)
    for step in (1, 2):
        table.act((landlord + step) % 3, "pass")
    table.act(landlord, "trump", "h")


def up_to_the_lead(table, landlord=0):
    """The landlord bids 80, names hearts and buries the kitty again."""
    up_to_the_burial(table, landlord=landlord)
    table.act(landlord, "bury", cards=KITTY)


def follow(table, *seats):
    for seat in seats:
        assert table.clients[seat].take_turn(table.id)


def texts(recording):
    return [seen["text"] for seen in recording()]


@pytest.mark.parametrize(("players", "lowest", "buttons"), [(4, 80, 11), (5, 40, 15)])
def test_every_bid_has_a_button_and_the_unavailable_are_greyed(stacked, phone, players, lowest, buttons):
    table = phone.table
    others = stacked(CHUXIONG | {"players": players}, first=players - 1)
    others.act(players - 1, "bid", 100)

    expect(table.controls).to_have_count(buttons)
    expect(table.controls).to_have_text(["不叫", *map(str, range(lowest, 170, 10)), "春天"])
    expect(table.enabled_controls).to_have_text(["不叫", *map(str, range(110, 170, 10)), "春天"])
    for shown in [*table.controls.all(), *map(table.plate, range(players))]:
        expect(shown).to_be_in_viewport(ratio=1)
    phone.screenshot(f"chuxiong-{players}-bids")

    table.press("bid-110")
    for seat in range(1, players - 1):
        others.act(seat, "pass")
    others.act(players - 1, "bid", 150)
    expect(table.enabled_controls).to_have_text(["不叫", "160"])


def test_naming_trump_sorts_the_hand_and_marks_the_trumps(stacked, phone):
    table = phone.table
    others = stacked(CHUXIONG, ["D 2s 2c As As Ks Qs Js Ah Kh Qh Ac Tc Ad Kd Td"], KITTY)
    table.press("bid-spring")
    expect(table.controls).to_have_text(["黑桃", "红桃", "梅花", "方块", "无主"])
    assert " ".join(table.held()) == "D 2s 2c As As Ks Qs Js Ah Kh Qh Ac Tc Ad Kd Td"

    table.press("trump-c")
    assert " ".join(table.held()) == "D 2c 2s Ac Tc As As Ks Qs Js Ah Kh Qh Ad Kd Td"
    assert cards_in(table.cards.filter(has_text="主")) == "D 2c 2s Ac Tc"
    trump = phone.page.get_by_role("img", name="主牌: 梅花").bounding_box()
    assert max(trump["x"], trump["y"]) < trump["width"]

    expect(table.controls).to_have_text(["不拿底牌", "拿底牌"])
    assert cards_in(table.front(0)) == "? ? ? ?"
    table.press("kitty-false")
    expect(phone.page.locator("#strip")).to_contain_text("地主目前赢 16 倍 （未拿底牌 ×2）")
    phone.screenshot("chuxiong-blind")
    assert others.snapshot()["view"]["phase"] == "play"


def test_a_burial_that_puts_the_bid_out_of_reach_is_warned_of(stacked, phone):
    table = phone.table
    up_to_the_burial(stacked(CHUXIONG, ["Ks Ts"], KITTY), bid=150)
    expect(table.prompt).to_have_text("请选择 4 张牌埋底")
    assert cards_in(table.front(0)) == cards_in(table.cards.filter(has_text="底")) == KITTY

    table.select("Ks Ts Jd Jd")
    phone.screenshot("chuxiong-burial")
    phone.tap("确定")
    expect(table.dialog).to_contain_text("140")
    phone.screenshot("chuxiong-burial-warning")
    phone.tap("取消")
    expect(table.cards).to_have_count(20)
    expect(table.selected).to_have_count(4)

    phone.tap("重选")
    table.select(KITTY)
    table.press("bury")
    expect(table.cards).to_have_count(16)


TAP_YES_AS_IT_APPEARS = """() => new MutationObserver((_, watcher) => {
    const yes = document.querySelector("[data-answer=yes]");
    if (yes) { watcher.disconnect(); yes.click(); }
}).observe(document.body, {childList: true, subtree: true})"""


def test_a_double_tap_does_not_confirm_a_throw_unread(stacked, phone):
    up_to_the_lead(stacked(CHUXIONG, ["As Qs Qs", "Ks Ks"], KITTY))
    expect(phone.table.prompt).to_have_text("轮到你先出")
    phone.table.select("As Qs Qs")
    phone.table.page.evaluate(TAP_YES_AS_IT_APPEARS)
    phone.tap("出牌")
    phone.tap("取消")
    expect(phone.table.figure("points")).to_have_text("0")


@pytest.mark.slow
def test_a_failed_throw_is_confirmed_then_shown_with_its_fine_and_the_forced_lead(stacked, phone, new_phone):
    table, farmer = phone.table, new_phone()
    others = stacked(CHUXIONG, ["As Qs Qs", "Ks Ks"], KITTY)
    others.show_on(farmer, seat=2)
    up_to_the_lead(others)
    expect(table.prompt).to_have_text("轮到你先出")

    table.select("As Qs Qs")
    phone.tap("出牌")
    expect(table.dialog).to_contain_text("甩牌")
    expect(table.dialog).not_to_contain_text("20")
    phone.screenshot("chuxiong-throw-question")
    phone.tap("确定")

    for shown in (table, farmer.table):
        expect(shown.prompt).to_contain_text("罚 20 分")
        assert [cards_in(pile) for pile in shown.prompt.get_by_role("img").all()] == ["As Qs Qs", "Qs Qs"]
        assert cards_in(shown.front(0)) == "Qs Qs"
        expect(shown.front(0)).to_contain_text("甩牌失败")
        expect(shown.figure("points")).to_have_text("-20")
    assert "As" in table.held()
    farmer.screenshot("chuxiong-failed-throw")

    others.act(1, "play", cards="Ks Ks")
    follow(others, 2)
    expect(table.prompt).to_be_empty()
    phone.tap("上一轮")
    expect(table.dialog.get_by_role("listitem").first).to_contain_text("罚 20 分")
    phone.screenshot("chuxiong-failed-throw-again")


def test_a_refusal_names_the_duty_and_other_cards_are_dimmed(stacked, phone):
    table = phone.table
    others = stacked(CHUXIONG, ["Ks Ks Js Ts", "Qs Qs Js Ts", "As As"], KITTY, first=2)
    up_to_the_lead(others, landlord=2)
    others.act(2, "play", cards="As As")
    expect(table.prompt).to_have_text("首家出黑桃，请跟 2 张")
    assert cards_in(phone.page.locator("#hand [data-card]:not([data-dimmed])")) == "Ks Ks"
    toasts = table.record(".toast")

    table.select("Js Ts")
    phone.tap("出牌")

    [refusal] = eventually(toasts)
    phone.screenshot("chuxiong-refusal")
    assert "黑桃" in refusal["text"]
    assert "对" in refusal["text"]
    expect(table.cards).to_have_count(16)


def test_a_ruff_and_an_overruff_are_called_out_and_the_trick_can_be_seen_again(stacked, phone):
    table = phone.table
    others = stacked(CHUXIONG, ["As As Ks Ks Qs Qs Js Js Ts Ts", "Th", "D Ac"], KITTY)
    up_to_the_lead(others)
    expect(table.prompt).to_have_text("轮到你先出")
    callouts = table.record("[data-callout]")

    table.play("Ks")
    others.act(1, "play", cards="Th")
    expect(table.front(1)).to_have_text("毙了 · 最大")
    others.act(2, "play", cards="D")
    expect(table.front(2)).to_have_text("盖毙 · 赢 20 分")
    eventually(lambda: texts(callouts) == ["毙了", "盖毙"])
    phone.screenshot("chuxiong-overruff")

    others.act(2, "play", cards="Ac")
    expect(table.front(1)).to_be_empty()
    phone.tap("上一轮")
    assert cards_in(table.dialog) == f"Ks Th D {KITTY}"
    phone.screenshot("chuxiong-last-trick")


def test_a_dragon_is_called_out(stacked, phone):
    table, dragon = phone.table, "Ah Ah As As Ac Ac Ad Ad"
    up_to_the_lead(stacked(CHUXIONG, [dragon], KITTY))
    expect(table.prompt).to_have_text("轮到你先出")
    callouts = table.record("[data-callout]")

    table.play(dragon)

    eventually(lambda: texts(callouts) == ["龙牌"])
    expect(table.front(0)).to_have_text("龙牌 · 最大")
    assert sorted(cards_in(table.front(0)).split()) == sorted(dragon.split())
    phone.screenshot("chuxiong-dragon")


@pytest.fixture
def bid_made_with_every_trick(stacked, phone):
    kings = "Kh Kh Ks Ks Kc Kc Kd Kd"
    others = stacked(CHUXIONG, [kings], KITTY)
    up_to_the_lead(others)
    expect(phone.page.locator("#strip")).to_contain_text("再得 10 分")
    others.act(0, "play", cards=kings)
    follow(others, 1, 2)
    expect(phone.table.controls).to_have_text(["不打春天", "打春天"])


@pytest.mark.usefixtures("bid_made_with_every_trick")
def test_a_landlord_may_play_on_for_spring(phone):
    phone.screenshot("chuxiong-spring-choice")
    phone.table.press("spring-true")

    expect(phone.page.locator("#strip")).to_contain_text("必须每轮全赢")
    expect(phone.table.prompt).to_have_text("轮到你先出")


@pytest.mark.usefixtures("bid_made_with_every_trick")
def test_a_landlord_who_stops_sees_the_kitty_the_burial_and_the_payout(phone):
    result = phone.table.result
    phone.table.press("spring-false")

    assert phone.table.scores() == [2, -1, -1]
    expect(result).to_contain_text("得分达到叫分")
    assert cards_in(result.locator("[data-pile=kitty]")) == cards_in(result.locator("[data-pile=buried]")) == KITTY
