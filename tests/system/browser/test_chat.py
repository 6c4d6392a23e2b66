import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.system.browser.phone import SIDEWAYS, UPRIGHT
from tests.system.browser.stacking import CHUXIONG, CLASSIC, StackedTable

MARKUP = '<img src=x onerror="alert(1)"> <b>好牌</b>'


def say(table, seat, **words):
    table.clients[seat].post(f"tables/{table.id}/chat/", **words)


def texts(phone):
    return phone.page.locator(".chat-text")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, CHUXIONG | {"players": 4}, CHUXIONG | {"players": 5}], ids=["3", "4", "5"])
def test_bubbles_and_the_sheet_fit_a_phone_either_way_up(stacked, phone, rules):
    table = stacked(rules)
    seats = len(table.clients)
    phone.page.clock.install()
    for name, size in {"upright": UPRIGHT, "sideways": SIDEWAYS}.items():
        phone.page.set_viewport_size(size)
        phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 5)  # so that the bubbles stay
        phone.table.wait_until_connected()
        for seat in range(seats):
            say(table, seat, **[{"preset": "hello"}, {"text": "今晚打到几点？" * 4}, {"preset": "tea"}][seat % 3])
        for seat in range(seats):
            expect(phone.page.locator(f'[data-bubble="{seat}"]')).to_be_in_viewport(ratio=1)
        phone.screenshot(f"chat-bubbles-{seats}-{name}")
        phone.page.clock.fast_forward(5000)
        expect(phone.page.locator("[data-bubble]")).to_have_count(0)

        phone.tap("聊天")
        expect(texts(phone).last).to_be_in_viewport()
        for control in ("发送", "多谢多谢！"):
            expect(phone.page.get_by_role("button", name=control)).to_be_in_viewport(ratio=1)
        phone.screenshot(f"chat-sheet-{seats}-{name}")
        phone.tap("关闭")


def test_players_talk_and_one_blocks_another(new_phone, server):
    phone = new_phone(locale="en-US")  # its pages are Chinese, and so must its phrases be
    table = StackedTable(server, CLASSIC)
    table.show_on(phone)
    bubbles = phone.table.record("[data-bubble]")
    say(table, 1, text=MARKUP)
    expect(phone.page.locator("#open-chat[data-unread]")).to_be_visible()
    phone.tap("聊天")
    expect(texts(phone)).to_have_text([MARKUP])
    phone.tap("多谢多谢！")
    expect(phone.table.dialog).to_have_count(0)

    phone.tap("聊天")
    phone.tap(table.clients[1].user["display_name"])
    phone.tap("屏蔽此人")
    expect(phone.page.locator("#chat-status")).to_contain_text("已屏蔽")
    say(table, 1, text="听得见吗")
    say(table, 2, text="你好")
    expect(texts(phone)).to_have_text(["多谢多谢！", "你好"])
    assert [(bubble["bubble"], bubble["text"]) for bubble in bubbles()] == [
        ("1", MARKUP),
        ("0", "多谢多谢！"),
        ("2", "你好"),
    ]

    phone.page.get_by_label("本桌免打扰").tap()
    expect(texts(phone)).to_have_text(["多谢多谢！"])
    phone.tap("聊天设置", "link")
    phone.page.wait_for_url("/chat/")
    phone.screenshot("chat-settings")
    phone.tap("解除屏蔽")
    expect(phone.page.get_by_text("你还没有屏蔽任何人。")).to_be_visible()


@pytest.mark.slow
def test_a_lobby_is_live_and_enter_while_composing_does_not_send(phone, server):
    owner, member = server.register(), server.register()
    club = owner.post("clubs/", name="周五牌友会")
    member.post("clubs/join/", invite_code=club["invite_code"])
    phone.log_in_as(member)
    phone.page.goto(f"/clubs/{club['id']}/chat/")
    field = phone.page.get_by_role("textbox")
    field.tap()

    keyboard = phone.context.new_cdp_session(phone.page)
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    keyboard.send("Input.imeSetComposition", {"text": "nihao", "selectionStart": 5, "selectionEnd": 5})
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "你好"})
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})  # as Safari does
    phone.page.keyboard.insert_text("，各位")
    field.press("Enter")
    expect(field).to_have_value("")
    owner.post(f"clubs/{club['id']}/chat/", text="今晚八点开打，别迟到")
    expect(texts(phone)).to_have_text(["你好，各位", "今晚八点开打，别迟到"])
    phone.screenshot("chat-lobby")
    expect(phone.page.locator(".dock [aria-current]")).to_have_text("俱乐部")

    field.fill("长" * 121)
    with phone.excusing("400"):
        phone.tap("发送")
        expect(phone.page.locator("#chat-status")).to_contain_text("最多 120 个字")
    expect(field).to_have_value("长" * 121)


def test_a_damaged_table_says_so_over_its_socket_and_recovers(phone, server):
    table = StackedTable(server, CLASSIC)
    table.show_on(phone)
    phone.table.wait_until_randomness_is_added()  # a damaged table would refuse it

    def run(statement):
        """A new id and a new version make the server drop what it has cached."""
        with closing(sqlite3.connect(server.home / "dizhu.sqlite3", timeout=60)) as database, database:
            database.execute(f"{statement}, id = (SELECT max(id) + 1 FROM tables_hand) WHERE table_id = ?", [table.id])
            database.execute("UPDATE tables_table SET version = version + 1 WHERE id = ?", [table.id])

    run("UPDATE tables_hand SET deal = json_object('was', json(deal))")
    phone.page.evaluate("window.dispatchEvent(new Event('online'))")
    expect(phone.page.locator("#offline")).to_contain_text("损坏")
    run("UPDATE tables_hand SET deal = json_extract(deal, '$.was')")
    expect(phone.page.locator("#offline")).to_be_hidden()


@pytest.mark.slow
def test_a_late_friend_types_the_rooms_code_to_join_its_chat(new_phone, server):
    table, phone = StackedTable(server, CLASSIC), new_phone()
    say(table, 0, text="等你半天了")
    while not (snapshot := table.clients[0].get(f"tables/{table.id}/"))["replay"]:
        mover = table.clients[snapshot["view"]["turn"][0]]
        mover.post(f"tables/{table.id}/actions/", id="pass", turn_id=snapshot["turn_id"], action={"type": "pass"})
    phone.log_in_as(server.register("迟到的朋友"))
    phone.page.goto(f"/t/{table.id}/")

    phone.tap("聊天")
    phone.page.get_by_placeholder("向玩家要房间号").fill(snapshot["code"])
    expect(texts(phone)).to_have_count(0)
    phone.screenshot("chat-late-friend")
    phone.tap("加入")

    expect(texts(phone)).to_have_text(["等你半天了"])
    expect(phone.page.locator("#chat-notice")).to_contain_text(snapshot["code"])
    phone.screenshot("chat-late-friend-in")
