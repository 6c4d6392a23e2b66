"""Avatars, the card that a tap on one shows, and asking for the next hand."""

from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.stacking import CLASSIC


def test_a_tap_on_an_avatar_shows_that_players_card(stacked, phone):
    table = phone.table
    me, other, _ = stacked(CLASSIC).clients
    card = me.get(f"users/{other.user['id']}/card/?game=classic")
    assert f"/avatars/{card['user']['avatar']}.svg" in table.plate(1).locator(".avatar").get_attribute("style")

    phone.tap(f"{other.user['display_name']}的名片")
    expect(table.dialog.locator("dt")).to_have_text([line["label"] for line in card["lines"]])
    expect(table.dialog.locator("dd")).to_have_text([line["value"] for line in card["lines"]])
    expect(table.dialog.get_by_role("link")).to_have_text(["详细战绩"])

    phone.tap("关闭")
    phone.tap(f"{me.user['display_name']}的名片")
    phone.tap("换头像", "link")
    phone.page.wait_for_url("/avatar/?next=*")
