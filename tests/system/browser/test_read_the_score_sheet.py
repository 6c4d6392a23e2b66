import pytest
from playwright.sync_api import expect

from tests.support.servers import play_to_the_end

VOID = "from tables.live.settle import void_hand; void_hand({table_id!r}, 1)"
HOLD_BACK = "Hand.objects.filter(table={table_id!r}, number__gt=1).update(released=False)"


def open_score_sheet(phone, player, table_id):
    phone.log_in_as(player)
    phone.table.open(table_id)
    phone.tap("菜单")
    phone.page.locator("#open-scores").tap()
    return phone.table.dialog.locator("tbody tr, tfoot tr")


def written(scores):
    return "".join(f"{score:+}".replace("-", "−") if score else "0" for score in scores)


@pytest.mark.slow
def test_the_rows_add_up_to_the_total_after_a_void(phone, server):
    player = server.register()
    table_id = player.post("tables/against-bots/", rules={"game": "chuxiong"}, hands=2)["id"]
    play_to_the_end(table_id, player)
    server.run("shell", "--command", VOID.format(table_id=table_id))
    second = player.get(f"tables/{table_id}/hands/")["results"][1]["scores"]
    assert player.get(f"tables/{table_id}/")["totals"] == second

    rows = open_score_sheet(phone, player, table_id)

    expect(rows).to_have_text(["1已作废，不计分回放", f"2{written(second)}回放", f"总分{written(second)}"])
    phone.screenshot("score-sheet-void")


@pytest.mark.slow
def test_hands_that_are_held_back_share_a_row_with_the_rest_of_the_total(phone, server):
    player = server.register()
    table_id = player.post("tables/against-bots/", rules={"game": "chuxiong"}, hands=3)["id"]
    play_to_the_end(table_id, player)
    first, *held = (hand["scores"] for hand in player.get(f"tables/{table_id}/hands/")["results"])
    server.run("shell", "--command", HOLD_BACK.format(table_id=table_id))

    rows = open_score_sheet(phone, player, table_id)

    rest, totals = ([sum(scores) for scores in zip(*hands, strict=True)] for hands in (held, [first, *held]))
    expect(rows).to_have_text([f"1{written(first)}回放", f"2–3{written(rest)}", f"总分{written(totals)}"])
