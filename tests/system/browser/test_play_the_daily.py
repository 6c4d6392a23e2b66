import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_visitor_begins_the_daily_and_comes_back_to_the_same_cards(phone):
    page, table = phone.page, phone.table
    page.goto("/")
    page.locator("#daily").get_by_role("link", name="去挑战").tap()
    phone.screenshot("daily")
    phone.tap("开始今日挑战")
    table.wait_until_connected()
    cards = table.held()
    expect(page.locator("#controls button").first).to_be_visible()
    expect(page.locator('#controls [role="timer"], [data-tool="auto-play"], [data-tool="expert"]')).to_have_count(0)

    page.locator("#open-menu").tap()
    expect(page.locator("#leave")).to_be_hidden()
    phone.tap("返回每日复式", "link")
    phone.tap("继续打第 1 副", "link")
    table.wait_until_connected()
    assert table.held() == cards
