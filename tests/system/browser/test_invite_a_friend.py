"""Friends, the queue with bots, and titles, as a phone shows them."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import play_to_the_end


@pytest.mark.slow
def test_two_people_become_friends_and_one_tap_calls_the_other_to_a_room(new_phone, server):
    host, pal = new_phone(), new_phone()
    client = server.register()
    host.log_in_as(client)
    host.page.goto("/friends/")
    pal.page.goto(f"/players/{client.user['id']}/")
    pal.tap("加好友")
    expect(pal.page.get_by_text("已申请")).to_be_visible()
    host.tap("同意")
    expect(host.page.locator("[data-status]")).to_have_text("在线")

    host.tap("邀请")
    expect(host.page.get_by_text("邀请已发出。")).to_be_visible()
    pal.tap("拒绝")
    expect(host.page.get_by_text("现在不方便来。")).to_be_visible()
    expect(pal.page.locator("#call")).to_be_empty()

    pal.page.reload()
    pal.tap("邀请打牌")
    host.tap("加入")
    expect(pal.page.locator('[data-room-seat="1"]')).to_contain_text(client.user["display_name"])
    pal.tap(f"{client.user['display_name']}的名片")
    expect(pal.table.dialog.get_by_role("button", name="已是好友")).to_be_disabled()


@pytest.mark.slow
def test_a_player_is_called_from_bots_to_people_and_sees_their_rating_change(phone):
    own, *others = (phone.server.register() for _ in range(3))
    phone.log_in_as(own)
    phone.choose("极速")
    phone.tap("快速匹配")
    phone.tap("边等边和机器人打")
    expect(phone.page.locator(".search-strip")).to_contain_text("1 人")

    *_, table_id = (client.post("match/", game="classic", variant="speed")["table"] for client in others)
    phone.page.wait_for_url(f"/t/{table_id}/")
    phone.table.wait_until_connected()
    for client in others:
        client.post(f"tables/{table_id}/auto-play/")
    play_to_the_end(table_id, own)

    expect(phone.page.locator(".result-rating .title")).to_contain_text("短工")
    [last, *_] = own.get("me/history/")["results"]
    expect(phone.page.locator(".result-rating b")).to_have_text(f"{last['rating']}?")
    expect(phone.page.locator(".result-rating .score")).to_contain_text(str(abs(last["rating_change"])))
