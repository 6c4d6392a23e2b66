import json

import pytest
from playwright.sync_api import expect

from tests.browser.phone import SIDEWAYS, UPRIGHT
from tests.servers import play_to_the_end

CLASSIC = {"game": "classic"}
# The pairs of things on the felt that cover each other, and whatever is off the screen.
CLASHES = """() => {
  const things = [...document.querySelectorAll(".plate, .play .pile, .narration, .tools, .transport")];
  const boxes = things.map((thing) => [thing.parentElement.className, thing.getBoundingClientRect()]);
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 6
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 6;
  return boxes.flatMap(([name, box], index) => [
    ...(box.left < 0 || box.right > innerWidth || box.bottom > innerHeight ? [name] : []),
    ...boxes.slice(0, index).filter(([, other]) => overlap(box, other)).map(([other]) => `${name} on ${other}`),
  ]);
}"""


def played(server, rules):
    """A player, and the last deal of their game against bots."""
    player = server.register()
    table_id = player.post("tables/", rules=rules, hands=1, clock=600, bots=rules.get("players", 3) - 1)["id"]
    player.post(f"tables/{table_id}/ready/")
    return player, play_to_the_end(table_id, player)


def path_of(snapshot):
    return f"/t/{snapshot['id']}/hands/{snapshot['deal_number']}/"


def test_the_result_leads_to_a_replay_that_can_be_stepped_run_and_saved(phone, server):
    player, snapshot = played(server, CLASSIC)
    page, root = phone.page, phone.table.root
    phone.log_in_as(player)
    phone.table.open(snapshot["id"])
    phone.screenshot("replay-result")
    phone.tap("全部牌局", "link")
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


@pytest.mark.slow
@pytest.mark.parametrize("rules", [CLASSIC, *({"game": "chuxiong", "players": count} for count in (3, 4, 5))], ids=str)
def test_every_hand_is_open_to_a_stranger_and_fits_a_phone(phone, server, rules):
    _, snapshot = played(server, rules)
    name = f"replay-{rules['game']}-{len(snapshot['seats'])}"
    for way, size in {"upright": UPRIGHT, "sideways": SIDEWAYS}.items():
        phone.page.set_viewport_size(size)
        phone.page.goto(path_of(snapshot))
        expect(phone.page.locator(".open-hand .pile")).to_have_count(len(snapshot["seats"]) - 1)
        clashes = phone.page.evaluate(CLASHES)
        phone.page.locator("#slider").fill("18")
        phone.screenshot(f"{name}-{way}")
        assert clashes == []
