import pytest
from playwright.sync_api import expect

from tests.support.servers import Server
from tests.system.browser.stacking import CLASSIC, KITTY, STRONG_HAND, StackedTable
from tests.system.browser.table_page import cards_in


@pytest.mark.slow
def test_a_phone_that_was_offline_catches_up_by_itself(stacked, phone):
    table = phone.table
    others = stacked(CLASSIC, [STRONG_HAND, "9s 9c"], KITTY)
    warning = phone.page.locator("#offline")
    table.press("bid-3")
    table.play("3c 3s")
    table.select("Ah Ac")

    with phone.excusing("ERR_INTERNET_DISCONNECTED"):
        phone.context.set_offline(True)
        expect(warning).to_be_visible()
        phone.screenshot("offline")
        others.act(1, "play", cards="9s 9c")
        others.act(2, "pass")
        expect(table.front(1)).to_be_empty()
        phone.context.set_offline(False)
        expect(warning).to_be_hidden()

    expect(table.front(2)).to_have_text("不出")
    assert cards_in(table.front(1)) == "9s 9c"
    table.press("play")
    assert cards_in(table.front(0)) == "Ah Ac"


@pytest.mark.slow
def test_a_killed_server_carries_on_with_every_move_and_the_one_made_meanwhile(new_phone, tmp_path):
    with Server(tmp_path) as server:
        phone = new_phone(server=server)
        table = phone.table
        others = StackedTable(server, CLASSIC, [STRONG_HAND, "9s 9c"], KITTY)
        others.show_on(phone)
        table.wait_until_randomness_is_added()  # or the kill might cut that request off
        table.press("bid-3")
        table.play("3c 3s")
        others.act(1, "play", cards="9s 9c")
        others.act(2, "pass")
        expect(table.control("hint")).to_be_enabled()

        with phone.excusing("WebSocket connection to"):
            server.kill()
            expect(phone.page.locator("#offline")).to_be_visible()
            table.select("Ah Ac")
            moved = table.next_update()
            phone.tap("出牌")
            server.start()
            moved.wait_for()

        expect(phone.page.locator("#offline")).to_be_hidden()
        assert cards_in(table.front(0)) == "Ah Ac"
        assert others.snapshot()["view"]["counts"] == [16, 15, 17]
        others.auto_play(0, 1, 2)
        assert sum(table.scores()) == 0
        phone.page.close()  # or it would look for the server once that has gone
