import pytest
from playwright.sync_api import expect

from tests.servers import play_to_the_end

VOID = "from tables.services.voiding import void_hand; void_hand({table_id!r}, 1)"


@pytest.mark.slow
def test_the_rows_add_up_to_the_total_after_a_void(phone, server):
    player = server.register()
    table_id = player.post("tables/against-bots/", rules={"game": "chuxiong"}, hands=2)["id"]
    play_to_the_end(table_id, player)
    server.run("shell", "--command", VOID.format(table_id=table_id))
    second = player.get(f"tables/{table_id}/hands/")["results"][1]["scores"]
    assert player.get(f"tables/{table_id}/")["totals"] == second

    phone.log_in_as(player)
    phone.table.open(table_id)
    phone.tap("菜单")
    phone.page.locator("#open-scores").tap()

    scores = "".join(f"{score:+}".replace("-", "−") for score in second)
    rows = phone.table.dialog.locator("tbody tr, tfoot tr")
    expect(rows).to_have_text(["1已作废，不计分", f"2{scores}", f"总分{scores}"])
    phone.screenshot("score-sheet-void")
