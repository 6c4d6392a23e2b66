import json

import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually
from tests.system.browser.geometry import CLASHES, boxes
from tests.system.browser.phone import SIDEWAYS, UPRIGHT

CLASSIC = {"game": "classic"}
MS_TO_COMPILE = 900_000


def played(server, rules):
    """A careless player, and the last deal of their game against bots."""
    player = server.register()
    table_id = player.post("tables/", rules=rules, hands=1, clock=600, bots=rules.get("players", 3) - 1)["id"]
    player.post(f"tables/{table_id}/ready/")

    def finished():
        snapshot = player.get(f"tables/{table_id}/")
        if snapshot["seat"] in snapshot["view"]["turn"]:
            worst = player.get(f"tables/{table_id}/hints/")["actions"][-1]
            player.post(
                f"tables/{table_id}/actions/", id=snapshot["turn_id"], turn_id=snapshot["turn_id"], action=worst
            )
        return snapshot["status"] == "finished" and snapshot

    return player, eventually(finished, 180)


def path_of(snapshot):
    return f"/t/{snapshot['id']}/hands/{snapshot['deal_number']}/"


@pytest.mark.slow
def test_the_result_leads_to_a_replay_that_can_be_stepped_run_and_saved(phone, server):
    player, snapshot = played(server, CLASSIC)
    page, root = phone.page, phone.table.root
    phone.log_in_as(player)
    phone.table.open(snapshot["id"])
    phone.screenshot("replay-result")
    phone.tap("全部牌局", "link")
    expect(page.get_by_role("link", name="回放", exact=True)).to_have_count(snapshot["deal_number"])
    phone.screenshot("replay-list")
    page.go_back()
    phone.tap("回放与复盘", "link")

    expect(page.locator("#near-hand .card")).to_have_count(17)
    expect(page.locator(".open-hand .card")).to_have_count(34)
    phone.tap("明牌")
    expect(page.locator(".open-hand .card")).to_have_count(0)
    phone.tap("下一步")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(root).to_have_attribute("data-frame", "2")

    phone.tap("视角")
    page.locator(".seat-choices button").nth(1).tap()
    expect(page.locator('#own-plate [data-seat="1"]')).to_be_visible()
    expect(root).to_have_attribute("data-frame", "2")
    expect(root).to_have_attribute("data-open", "false")

    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    phone.tap("自动播放")
    expect(page.locator("#narration b")).to_have_text(snapshot["outcome"]["headline"]["text"])
    expect(page.locator("#run")).to_have_attribute("aria-pressed", "false")
    phone.screenshot("replay-end")

    page.locator("#open-proof").tap()
    expect(page.locator(".sheet .proof")).to_be_visible()
    phone.screenshot("replay-proof")
    page.keyboard.press("Escape")
    phone.tap("菜单")
    phone.screenshot("replay-menu")
    with page.expect_download() as saved:
        phone.tap("下载牌谱", "link")
    assert json.loads(saved.value.path().read_text())["scores"] == snapshot["outcome"]["scores"]

    page.keyboard.press("Escape")
    page.locator("#slider").fill("3")
    phone.tap("菜单")
    phone.tap("English")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(root).to_have_attribute("data-frame", "3")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, *({"game": "chuxiong", "players": count} for count in (4, 5))], ids=str)
def test_every_hand_is_open_to_a_stranger_and_fits_a_phone(phone, server, rules):
    _, snapshot = played(server, rules)
    name = f"replay-{rules['game']}-{len(snapshot['seats'])}"
    for way, size in {"upright": UPRIGHT, "sideways": SIDEWAYS}.items():
        phone.page.set_viewport_size(size)
        phone.page.goto(path_of(snapshot))
        expect(phone.page.locator(".open-hand .pile")).to_have_count(len(snapshot["seats"]) - 1)
        clashes = phone.page.evaluate(CLASHES)
        narrowest = min(box["width"] for box in boxes(phone.page.locator(".open-hand .card, #near-hand .card")))
        slider = phone.page.locator("#slider")
        slider.fill(str(int(slider.get_attribute("max")) // 2))
        phone.screenshot(f"{name}-{way}")
        assert clashes == []
        assert narrowest >= 32


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, {"game": "chuxiong", "players": 5}], ids=str)
def test_the_coach_charts_a_hand_and_shows_the_experts_move_in_its_place(phone, server, rules):
    player, snapshot = played(server, rules)
    page = phone.page
    phone.log_in_as(player)
    page.goto(path_of(snapshot))
    phone.tap("复盘")
    expect(phone.table.dialog.get_by_role("img", name="你每一步的胜率")).to_be_visible(timeout=MS_TO_COMPILE)
    phone.screenshot(f"review-{rules['game']}")
    decisions = player.get(f"tables/{snapshot['id']}/hands/{snapshot['deal_number']}/review/")["decisions"]
    costly = [decision for decision in decisions if decision["costly"]]
    expect(page.locator(".finding")).to_have_count(len(costly))

    page.reload()
    expect(page.locator("#trend .dot")).to_have_count(len(costly))
    worst = max(decisions, key=lambda decision: decision["cost"])
    page.locator("#slider").fill(str(worst["frame"]))
    expect(page.locator("#advice")).to_contain_text(f"{int(100 * worst['best']['chance'] + 0.5)}%")
    agrees = all(worst["best"][figure] == worst["played"][figure] for figure in ("chance", "score"))
    advised = worst["played" if agrees else "best"]["action"]
    expect(page.locator("[data-advised]")).to_have_count(len(advised.get("cards", [])))
    expect(page.locator("#narration")).to_be_visible()
    for way, size in {"upright": UPRIGHT, "sideways": SIDEWAYS}.items():
        page.set_viewport_size(size)
        phone.screenshot(f"review-{rules['game']}-{way}")
        assert page.evaluate(CLASHES) == []
