import pytest
from playwright.sync_api import expect

from tests.system.browser.table_page import play_until


def test_one_tap_on_the_front_page_starts_a_game_that_can_be_finished(phone):
    table = phone.table
    phone.play_bots("极速")
    expect(table.cards).to_have_count(13)
    expect(phone.page.locator("#play [data-seat]", has_text="机器人")).to_have_count(2)

    play_until(lambda: table.figure("hand").text_content() != "1/3", table)
    phone.tap("托管")

    expect(table.result).to_contain_text("最终排名", timeout=120_000)
    assert sum(table.scores()) == 0
    phone.tap("看牌桌")
    phone.tap("菜单")
    phone.tap("计分表")
    expect(table.dialog.locator("tbody tr")).to_have_count(3)


@pytest.mark.slow
def test_a_hand_of_chuxiong_for_four_is_played_to_its_score(phone):
    """Three play a whole hand in the guide's test, and five in WebKit's."""
    table, players, dealt = phone.table, 4, 12
    phone.create_room("楚雄大斗地主", "四人")
    phone.tap("机器人补位")
    phone.tap("准备")
    expect(table.cards).to_have_count(dealt)

    play_until(lambda: table.is_finished() or len(table.held()) < dealt, table)
    phone.screenshot(f"chuxiong-{players}")
    play_until(table.is_finished, table)

    scores = table.scores()
    phone.screenshot(f"chuxiong-{players}-result")
    landlord = max(scores, key=abs)
    assert landlord != 0
    assert sorted(scores, key=abs) == [-landlord / (players - 1)] * (players - 1) + [landlord]
    expect(table.result.locator("[data-pile=kitty] [data-rank]")).to_have_count(52 - players * dealt)
