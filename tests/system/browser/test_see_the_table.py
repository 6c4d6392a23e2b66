"""How large things are, and where they lie, from the smallest phone to a desktop."""

from playwright.sync_api import expect

from tests.system.browser.geometry import CLASHES, boxes, each_screen
from tests.system.browser.stacking import CLASSIC, KITTY, STRONG_HAND
from tests.system.browser.table_page import cards_in

CHAIN = "As Ks Qs Js Ts 9s 8s 7s 6s 5s 4s 3s"


def rows_of(locator):
    return len({round(box["top"]) for box in boxes(locator.locator(".card"))})


def test_the_last_plays_are_large_and_central_and_the_hand_has_two_rows_upright(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND, "9s 9c", "Jh Jc"], KITTY, options={"counter": True})
    others.act(0, "bid", 3)
    for seat, cards in enumerate(["3c 3s", "9s 9c", "Jh Jc"]):
        others.act(seat, "play", cards=cards)
    expect(table.control("hint")).to_be_visible()

    for size in each_screen(phone.page):
        assert phone.page.evaluate(CLASHES) == []
        for card in boxes(phone.page.locator(".front .card")):
            assert card["width"] >= 60
            assert 0.1 * size["width"] <= card["x"] + card["width"] / 2 <= 0.9 * size["width"]
        assert boxes(table.cards.locator(".card"))[0]["width"] >= 55
        assert rows_of(table.cards) == (2 if size["width"] < size["height"] else 1)


def test_an_open_hand_of_twenty_cards_has_room_beside_the_longest_chain(stacked, phone):
    others = stacked(CLASSIC | {"open_hand": True}, ["", CHAIN], first=1, options={"counter": True})
    shown = phone.page.locator('[data-hand="1"]')
    others.act(1, "bid", 3)
    others.act(1, "show", True)
    expect(shown.locator(".card")).to_have_count(20)
    assert cards_in(shown).split() == others.snapshot(1)["view"]["hand"]
    for _ in each_screen(phone.page):
        assert boxes(shown.locator(".card"))[0]["width"] >= 26

    others.act(1, "play", cards=CHAIN)
    others.act(2, "pass")
    expect(phone.table.front(2)).to_have_text("不出")
    assert [clash for _ in each_screen(phone.page) for clash in phone.page.evaluate(CLASHES)] == []


def test_one_figure_shows_what_is_at_stake_and_a_tap_itemises_it(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC | {"stake": 5}, ["", "2s 2h 2c 2d"], first=1)
    others.act(1, "bid", 3)
    expect(table.at_stake).to_have_text("15")

    table.at_stake.tap()
    others.act(1, "play", cards="2s 2h 2c 2d")

    lines = ["底分", "5", "叫分", "×3", "炸弹和王炸", "×2", "输赢分数", "30"]
    expect(table.dialog.locator("dt, dd")).to_have_text(lines)
    expect(table.at_stake).to_have_text("30")


def test_a_result_shows_the_longest_hands_in_one_row(stacked, phone):
    others = stacked(CLASSIC, ["3h", f"D 2s 2h 2c 2d {CHAIN}"])
    others.act(0, "bid", 3)
    others.act(0, "play", cards="3h")
    for cards in ("D", "2s 2h 2c 2d"):
        others.act(1, "play", cards=cards)
        others.act(2, "pass")
        others.act(0, "pass")
    others.act(1, "play", cards=CHAIN)
    expect(phone.table.result).to_be_visible()

    landlord = phone.table.result.locator('[data-result-seat="0"]')
    expect(landlord.locator(".card")).to_have_count(19)
    for _ in each_screen(phone.page):
        assert rows_of(landlord) == 1
        assert boxes(landlord.locator(".card"))[-1]["right"] <= boxes(landlord)[0]["right"]
        assert boxes(landlord.locator(".card"))[0]["width"] >= 24
