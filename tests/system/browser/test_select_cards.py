import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.phone import SIDEWAYS, UPRIGHT
from tests.system.browser.stacking import CHUXIONG, CLASSIC, KITTY, STRONG_HAND, StackedTable

PAGE_SIZE = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return { width: scrollWidth, height: scrollHeight };
}"""


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def slide(page, start, end):
    """Playwright's own touch screen can only tap."""
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [centre(start)]), ("touchMove", [centre(end)]), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "motion"), [(UPRIGHT, "no-preference"), (SIDEWAYS, "reduce")], ids=["upright", "sideways"]
)
def test_all_twenty_cards_are_in_view_and_each_takes_its_own_tap(new_phone, server, size, motion):
    phone = new_phone(size=size, reduced_motion=motion)
    table = phone.table
    StackedTable(server, CLASSIC, [STRONG_HAND], KITTY, options={"counter": True}).show_on(phone)
    table.press("bid-3")
    expect(table.cards).to_have_count(20)
    eventually(lambda: phone.page.evaluate("!hand.getAnimations({ subtree: true }).length"))
    phone.screenshot(f"twenty-cards-{size['width']}")

    assert phone.page.evaluate(PAGE_SIZE) == size
    cards = table.held()
    for count, card in enumerate(table.cards.all(), 1):
        for shown in (card, card.locator(".card")):
            box = shown.bounding_box()
            assert 0 <= box["x"] <= size["width"] - box["width"]
            assert 0 <= box["y"] <= size["height"] - box["height"]
        assert card.bounding_box()["width"] >= 24  # the least that WCAG allows a target
        phone.page.touchscreen.tap(**centre(card))
        expect(table.selected).to_have_count(count)
        assert table.raised() == cards[:count]


def test_a_slide_raises_a_run_of_cards_and_another_lowers_it(stacked, phone):
    table = phone.table
    stacked(CLASSIC, [STRONG_HAND], KITTY)
    expect(table.cards).to_have_count(17)

    slide(phone.page, table.cards.nth(1), table.cards.nth(5))
    expect(table.selected).to_have_count(5)
    assert table.raised() == table.held()[1:6]

    slide(phone.page, table.cards.nth(5), table.cards.nth(3))
    expect(table.selected).to_have_count(2)
    assert table.raised() == table.held()[1:3]


def test_a_slide_picks_out_the_chain_in_it_and_a_second_takes_the_rest(stacked, phone):
    table = phone.table
    stacked(CLASSIC, [STRONG_HAND], KITTY)
    table.press("bid-3")

    for first, last, raised in [("9h", "2s", "Ah Ks Qs Js Ts 9h"), ("Ks", "Qs", "Ks Kh Kd Qs")]:
        slide(phone.page, table.card(first), table.card(last))
        expect(table.selected).to_have_count(len(raised.split()))
        assert table.raised() == raised.split()
        phone.tap("重选")

    for count in (5, 9):
        slide(phone.page, table.card("Ah"), table.card("Ts"))
        expect(table.selected).to_have_count(count)


def test_a_slide_picks_out_a_tractor_and_no_raised_card_hides_a_mark(stacked, phone):
    table, kitty = phone.table, "Qd Qd Jd Jd"
    others = stacked(CHUXIONG, ["D X 2h Ah Kh Qh Jh Th As Ks Ks Qs Qs Ts Ac Kc"], kitty)
    for seat, *move in [(0, "bid", 80), (1, "pass"), (2, "pass"), (0, "trump", "h")]:
        others.act(seat, *move)
    expect(table.cards).to_have_count(20)
    slide(phone.page, table.cards.nth(10), table.cards.last)
    expect(table.selected).to_have_count(10)
    mark = table.card("Ah").locator(".mark").bounding_box()
    assert mark["y"] + mark["height"] <= table.selected.first.bounding_box()["y"]

    phone.tap("重选")
    others.act(0, "bury", cards=kitty)
    expect(table.prompt).to_have_text("轮到你先出")
    slide(phone.page, table.card("As"), table.card("Ts"))
    expect(table.selected).to_have_count(4)
    assert table.raised() == ["Ks", "Ks", "Qs", "Qs"]


def test_a_selection_survives_the_kitty_and_the_moves_of_others(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND], KITTY)
    table.select("Ah Ac")
    table.press("bid-3")
    expect(table.cards).to_have_count(20)
    assert table.raised() == ["Ah", "Ac"]

    table.press("play")
    table.select("Ks Kh")
    others.act(1, "pass")
    expect(table.front(1)).to_have_text("不出")
    others.act(2, "pass")
    expect(table.control("play")).to_be_enabled()
    assert table.raised() == ["Ks", "Kh"]


def test_the_hint_offers_each_answer_in_turn_and_starts_again(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND, "Jh Jc"], KITTY, first=1)
    others.act(1, "bid", 3)
    others.act(1, "play", cards="Jh Jc")
    others.act(2, "pass")

    offered = []
    for _ in range(4):
        before = table.raised()
        phone.tap("提示")
        eventually(lambda before=before: table.raised() != before)
        offered.append("".join(card[0] for card in table.raised()))

    assert sorted(offered[:3]) == ["AA", "DX", "KK"]
    assert offered[2:] == ["DX", offered[0]]


def test_a_refusal_says_why_and_keeps_the_selection_and_goes_when_that_changes(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND, "2h 2c"], KITTY, first=1)
    others.act(1, "bid", 3)
    others.act(1, "play", cards="2h 2c")
    others.act(2, "pass")
    expect(table.control("pass")).to_be_visible()
    toasts = table.record(".toast")

    table.select("Ah Ac")
    phone.tap("出牌")

    [refusal] = eventually(toasts)
    phone.screenshot("classic-refusal")
    assert refusal["text"] == "压不过，要出更大的对子。"
    assert table.raised() == ["Ah", "Ac"]
    expect(table.cards).to_have_count(17)
    expect(table.control("play")).to_be_enabled()

    phone.tap("出牌")
    eventually(lambda: len(toasts()) == 2)
    table.wait_until_guard_lifts()
    # In one step, as an `expect` would wait until the refusal's own time ran out.
    assert table.card("Ah").evaluate("(card) => (card.click(), toasts.children.length)") == 0
