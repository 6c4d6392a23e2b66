import base64
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.servers import play_to_the_end


def scanned(phone):
    """Reads the picture's QR code, after shrinking and compressing it more than a chat app does."""
    source = phone.page.locator(".sharing img").get_attribute("src")
    assert source.startswith("data:image/jpeg;base64,")
    picture, sent = Image.open(BytesIO(base64.b64decode(source.partition(",")[2]))), BytesIO()
    picture.resize((540, 810)).save(sent, "JPEG", quality=50)
    return [code.text for code in zxingcpp.read_barcodes(Image.open(sent))]


def copied(phone):
    phone.context.grant_permissions(["clipboard-read"])
    return phone.page.evaluate("navigator.clipboard.readText()")


def test_a_rooms_picture_is_drawn_on_a_tap_scans_and_closes_when_the_turn_comes(phone, server):
    host, requested = server.register(), []
    table_id = host.post("tables/", rules={"game": "chuxiong", "players": 5}, bots=1)["id"]
    phone.log_in_as(host)
    phone.page.on("request", lambda request: requested.append(request.url))
    phone.table.open(table_id)
    phone.screenshot("share-room")
    assert not any("draw.js" in url for url in requested)

    phone.page.get_by_role("button", name="邀请图").dblclick()

    assert scanned(phone) == [f"{server.url}/t/{table_id}/"]
    phone.screenshot("share-room-picture")
    phone.page.locator(".sharing [data-copy]").tap()
    assert copied(phone) == f"{server.url}/t/{table_id}/"
    host.post(f"tables/{table_id}/bots/")
    host.post(f"tables/{table_id}/ready/")
    expect(phone.page.locator(".sharing")).to_have_count(0)


@pytest.mark.slow
def test_a_result_is_shared_and_the_score_sheet_leads_to_a_moment_that_can_be_copied(phone, server):
    player, page = server.register(), phone.page
    table_id = player.post("tables/against-bots/", rules={"game": "classic"}, hands=1, bot_level="easy")["id"]
    replay = server.url + play_to_the_end(table_id, player)["replay"]
    phone.log_in_as(player)
    phone.table.open(table_id)
    phone.screenshot("share-result")
    phone.tap("分享")
    assert scanned(phone) == [replay]
    phone.screenshot("share-result-picture")
    page.keyboard.press("Escape")

    phone.tap("菜单")
    page.locator("#open-scores").tap()
    expect(page.locator(".score-replay")).to_have_count(1)
    phone.screenshot("share-score-sheet")
    phone.tap("回放", "link")
    phone.tap("下一步")
    phone.screenshot("share-replay")
    phone.tap("复制这一步的链接")

    expect(page.locator("#moment-status")).to_contain_text("已复制")
    assert copied(phone) == f"{replay}?seat=0&step=1"
    phone.screenshot("share-moment")
    phone.tap("生成战绩图")
    assert scanned(phone) == [replay]
