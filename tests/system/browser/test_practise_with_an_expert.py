import pytest
from playwright.sync_api import expect

MS_TO_COMPILE = 900_000


@pytest.mark.slow
def test_a_host_chooses_each_bots_level_and_is_then_advised_by_the_expert(phone):
    page = phone.page
    phone.create_room("楚雄大斗地主")
    page.get_by_label("新加机器人的水平").select_option("expert")
    page.locator('[data-room="bot"]').first.tap()
    expect(page.locator('[data-room-seat="1"]')).to_contain_text("高手机器人")
    page.get_by_label("新加机器人的水平").select_option("easy")
    phone.screenshot("room-levels")
    page.locator('[data-room="bots"]').tap()
    expect(page.locator('[data-room-seat="2"]')).to_contain_text("新手机器人")

    phone.tap("准备")
    phone.tap("支招")
    expect(page.locator("#toasts")).to_contain_text("高手建议：", timeout=MS_TO_COMPILE)
    phone.screenshot("expert-hint")
