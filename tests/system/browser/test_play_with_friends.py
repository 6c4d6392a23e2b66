import pytest
from playwright.sync_api import expect

from tests.system.browser.stacking import CLASSIC, KITTY, STRONG_HAND
from tests.system.browser.table_page import cards_in, play_until


@pytest.mark.slow
def test_three_people_sign_up_and_finish_a_hand_though_one_reloads(new_phone):
    host, invited, by_code = phones = [new_phone() for _ in range(3)]
    tables = [phone.table for phone in phones]
    host.page.goto("/")
    host.screenshot("front-page")
    host.sign_up("张三")
    host.create_room("经典斗地主", "房间")

    invited.page.goto(host.page.get_by_label("邀请链接", exact=True).input_value())
    invited.screenshot("invitation")
    invited.tap("先注册", "link")
    invited.fill_in_sign_up("李四")
    expect(invited.page).to_have_url(host.page.url)
    invited.tap("坐下")
    expect(host.page.locator('[data-room-seat="1"]')).to_contain_text("李四")

    by_code.page.goto("/")
    by_code.sign_up("王五")
    by_code.page.get_by_label("六位房间号").fill(host.page.locator("#room-code").inner_text())
    by_code.tap("加入")
    expect(host.page.locator('[data-room-seat="2"]')).to_contain_text("王五")
    host.screenshot("room")

    for phone in phones:
        phone.tap("准备")
    for table in tables:
        expect(table.cards).to_have_count(17)
    assert len({card for table in tables for card in table.held()}) == 51

    play_until(lambda: any(len(table.held()) < 17 for table in tables), *tables)
    expect(invited.page.locator("[data-winning]")).to_be_visible()
    cards = invited.table.held()
    invited.page.reload()
    expect(invited.table.cards).to_have_count(len(cards))
    assert invited.table.held() == cards
    invited.screenshot("classic-after-reload")

    play_until(invited.table.take_turn, host.table, by_code.table)
    for phone in phones:
        phone.tap("托管")
    scores = host.table.scores()
    assert sum(scores) == 0
    assert all(scores)
    assert invited.table.scores() == by_code.table.scores() == scores
    host.screenshot("classic-result")


def test_a_guest_plays_at_once_from_an_invitation(phone, server):
    host = server.register("房主老王")
    table_id = host.post("tables/", rules=CLASSIC | {"mode": "swap"}, bots=1, clock=600)["id"]
    host.post(f"tables/{table_id}/ready/")

    phone.page.goto(f"/t/{table_id}/")
    expect(phone.page.get_by_role("main")).to_contain_text("房主老王")
    phone.page.get_by_label("昵称").fill("阿依·古丽🌸")
    phone.tap("以游客身份入座")
    phone.tap("准备")

    expect(phone.table.cards).to_have_count(17)
    expect(phone.table.plate(1)).to_contain_text("阿依·古丽🌸")
    expect(phone.table.plate(2).get_by_text("机器人")).to_have_text("机器人大宝")
    assert phone.table.take_turn()
    assert host.get(f"tables/{table_id}/")["view"]["swap"]["chosen"][1]


@pytest.mark.slow
def test_a_spectator_sees_the_play_and_no_hand(stacked, new_phone):
    table = stacked(CLASSIC, [STRONG_HAND], KITTY)
    spectator = new_phone()
    frames = []
    spectator.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    spectator.page.goto(f"/t/{table.id}/")
    spectator.tap("只旁观")
    spectator.table.wait_until_connected()
    expect(spectator.page.get_by_text("观战中")).to_be_visible()
    assert set(cards_in(spectator.table.root).split()) == {"?"}

    table.act(0, "bid", 3)
    table.act(0, "play", cards="Ah Ac")
    expect(spectator.table.front(0)).to_contain_text("对子")
    spectator.screenshot("spectator")

    public = {"Ah", "Ac", *KITTY.split()}
    hidden = {card for seat in range(3) for card in table.snapshot(seat)["view"]["hand"]} - public
    received = spectator.page.content() + "".join(frames)
    assert set(cards_in(spectator.table.root).split()) == public | {"?"}
    assert '"Ah"' in received
    assert [card for card in hidden if f'"{card}"' in received] == []
    expect(spectator.table.controls).to_have_count(0)
