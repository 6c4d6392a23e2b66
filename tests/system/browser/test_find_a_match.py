import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually, play_to_the_end


def fits(phone):
    return phone.page.evaluate("document.documentElement.scrollWidth <= 360")


@pytest.mark.slow
def test_one_tap_finds_people_and_their_hands_reach_the_profile(phone):
    own, *others = (phone.server.register(name) for name in ("楚雄棋牌社的老张师傅", "小李", "王阿姨"))
    phone.log_in_as(own)
    phone.choose("极速")
    phone.tap("快速匹配")
    expect(phone.page.get_by_role("heading", name="正在寻找牌友…")).to_be_visible()
    others[0].post("match/", game="classic", variant="speed")
    expect(phone.page.get_by_text("2 人在排队")).to_be_visible()
    phone.screenshot("match-waiting")

    table_id = others[1].post("match/", game="classic", variant="speed")["table"]
    phone.page.wait_for_url(f"/t/{table_id}/", wait_until="commit")
    phone.page.goto("/")
    for client in others:
        client.post(f"tables/{table_id}/auto-play/")
    play_to_the_end(table_id, own)
    eventually(lambda: own.get("me/ratings/")["games"][0]["rated_hands"] == 3)

    phone.tap("排行", "link")
    expect(phone.page.get_by_role("row")).to_have_count(4)
    phone.screenshot("leaderboard")
    assert fits(phone)
    phone.tap("王阿姨", "link")
    expect(phone.page.get_by_role("img", name="等级分走势")).to_be_visible()
    expect(phone.page.get_by_role("link", name="回放")).to_have_count(3)
    phone.screenshot("profile")
    assert fits(phone)
