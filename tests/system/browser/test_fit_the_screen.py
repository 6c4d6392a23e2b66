"""The tightest case: five players, in English and in large text."""

import pytest
from playwright.sync_api import expect

from tests.system.browser.axe import serious_findings
from tests.system.browser.geometry import CLASHES, each_screen
from tests.system.browser.phone import SIDEWAYS, UPRIGHT
from tests.system.browser.stacking import CHUXIONG

pytestmark = pytest.mark.slow

SPILLING = """() => [...document.querySelectorAll("#controls button, #tools button")].filter((button) => {
  const words = document.createRange();
  words.selectNodeContents(button);
  return words.getBoundingClientRect().width > button.clientWidth || button.getBoundingClientRect().right > innerWidth;
}).map((button) => button.textContent)"""

IS_ON_TOP = """(button) => {
  const { left, top, width, height } = button.getBoundingClientRect();
  return button.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


@pytest.fixture
def five(stacked, phone):
    phone.context.add_cookies([{"name": "django_language", "value": "en", "url": phone.server.url}])
    others = stacked(CHUXIONG | {"players": 5})
    phone.page.evaluate("preferences.set('large-text', true)")
    return others


def each_way(phone):
    for size in (SIDEWAYS, UPRIGHT):
        phone.page.set_viewport_size(size)
        yield size


def win_the_bidding(table):
    table.act(0, "bid", 40)
    for seat in range(1, 5):
        table.act(seat, "pass")


def test_every_word_keeps_within_its_button(five, phone):
    def spilling_beside(name):
        expect(phone.page.get_by_role("button", name=name, exact=True)).to_be_visible()
        return [word for _ in each_way(phone) for word in phone.page.evaluate(SPILLING)]

    assert spilling_beside("Spring") == []
    win_the_bidding(five)
    assert spilling_beside("Diamonds") == []
    while len(five.snapshot()["view"]["hand"]) > 8:
        any(client.take_turn(five.id) for client in five.clients)
    assert spilling_beside("Last trick") == []
    assert [clash for _ in each_screen(phone.page) for clash in phone.page.evaluate(CLASHES)] == []


def test_the_result_keeps_its_main_buttons_in_view_and_in_the_replay_the_near_name_gives_way(five, phone):
    win_the_bidding(five)
    five.auto_play(*range(5))
    expect(phone.table.result).to_be_visible()
    for _ in each_screen(phone.page):
        for role, name in (("link", "Replay and review"), ("link", "Home"), ("button", "Play again")):
            button = phone.table.result.get_by_role(role, name=name)
            expect(button).to_be_in_viewport(ratio=1)
            assert button.evaluate(IS_ON_TOP), name
    for _ in each_way(phone):
        assert serious_findings(phone.page) == []

    phone.tap("Replay and review", "link")
    name, count = (phone.page.locator(f"#own-plate {part}").bounding_box() for part in (".name", ".count"))
    assert name["x"] + name["width"] <= count["x"]
