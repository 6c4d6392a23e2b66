"""Avatars, the card that a tap on one shows, and asking for the next hand."""

import pytest
from playwright.sync_api import expect

from tests.support.servers import Server, eventually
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
    phone.page.wait_for_url("/accounts/avatar/?next=*")


@pytest.mark.slow
def test_the_next_hand_is_dealt_as_soon_as_everybody_has_asked(new_phone, tmp_path):
    with Server(tmp_path, pace=1000) as server:  # the pause would take two hours
        clients = [server.register() for _ in range(3)]
        table_id = clients[0].post("tables/", rules={"game": "chuxiong"}, hands=2, clock=600)["id"]
        for route, askers in (("join", clients[1:]), ("ready", clients)):
            for client in askers:
                client.post(f"tables/{table_id}/{route}/")
        while any(client.take_turn(table_id) for client in clients):
            pass
        eventually(lambda: clients[0].get(f"tables/{table_id}/")["next_deal_at"])
        phone = new_phone(server=server)
        table = phone.table
        phone.log_in_as(clients[0])
        table.open(table_id)

        clients[1].post(f"tables/{table_id}/next-hand/")
        expect(table.result.locator('[data-result-seat="1"]')).to_contain_text("已准备")
        phone.tap("下一局")
        expect(table.result.get_by_role("button", name="等待其他人…")).to_be_disabled()
        expect(table.figure("hand")).to_have_text("1/2")

        clients[2].post(f"tables/{table_id}/next-hand/")
        expect(table.figure("hand")).to_have_text("2/2")
        expect(table.result).to_be_hidden()
        phone.page.goto("about:blank")  # or it would fail to reach the server
