import pytest
from playwright.sync_api import expect

from tests.system.browser.stacking import CLASSIC

NOT_WORTH_A_BID = "3s 3h 4s 4h 5s 6s 6h 8s 8h 9s 9h Ts Js Jh Ks 3c 8c"


def test_a_redeal_is_called_out_and_shows_no_result(stacked, phone):
    others = stacked(CLASSIC, first=1)
    callouts = phone.table.record(".callout")
    others.act(1, "pass")
    others.act(2, "pass")
    phone.table.press("pass")

    expect(phone.table.root).to_have_attribute("data-phase", "bid")
    expect(phone.table.front(2)).to_be_empty()
    assert [callout["text"] for callout in callouts()] == ["重新发牌"]
    expect(phone.table.result).to_be_hidden()


@pytest.mark.slow
def test_a_showdown_says_who_pays_and_why(stacked, phone):
    others = stacked(CLASSIC | {"all_pass": "showdown"}, ["D X 2s 2h"])
    for seat in range(3):
        others.act(seat, "pass")

    assert phone.table.scores() == [-6, 3, 3]
    expect(phone.table.result).to_contain_text("王和 2 最多")


@pytest.mark.slow
def test_a_table_deserted_at_a_redeal_promises_no_new_deal(stacked, phone):
    others = stacked(CLASSIC, ["", "", NOT_WORTH_A_BID])
    for seat in (0, 1):
        others.act(seat, "pass")
        others.clients[seat].post(f"tables/{others.id}/leave/")
    others.clients[2].post(f"tables/{others.id}/leave/")

    expect(phone.table.result).to_be_visible()
    assert others.snapshot()["outcome"]["headline"]["code"] == "redeal"
    expect(phone.table.result).not_to_contain_text("重新发牌")
    expect(phone.table.result.locator(".card")).to_have_count(0)
    phone.screenshot("deserted")
