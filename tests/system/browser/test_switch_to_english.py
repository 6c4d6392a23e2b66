import re

import pytest
from playwright.sync_api import expect

from tests.system.browser.stacking import CHUXIONG, HAPPY
from tests.system.browser.table_page import play_until

# Hidden text and what a screen reader says are included. The switch names each language in that language.
WORDS = """() => {
  const page = document.documentElement.cloneNode(true);
  for (const skipped of page.querySelectorAll("script, [name=language]")) skipped.remove();
  const spoken = [...page.querySelectorAll("*")].flatMap((one) =>
    ["aria-label", "placeholder", "alt", "title"].map((name) => one.getAttribute(name)));
  return [page.textContent, ...spoken].join(" ");
}"""


def chinese_on(page):
    return re.findall(r"[\u3000-\u9fff\uff00-\uffef]+", page.evaluate(WORDS))


def switch_to_english(phone):
    assert chinese_on(phone.page)
    phone.tap("English")
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
    phone.page.wait_for_load_state()


def test_the_switch_holds_from_page_to_page(phone):
    phone.page.goto("/")
    switch_to_english(phone)
    phone.screenshot("english-front-page")

    for path in ("/", "/accounts/signup/", "/accounts/login/", "/new/classic/", "/new/chuxiong/"):
        phone.page.goto(path)
        assert chinese_on(phone.page) == [], path


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [HAPPY | {"mode": "swap"}, CHUXIONG | {"players": 5}], ids=lambda rules: rules["game"]
)
def test_switching_at_the_table_leaves_no_chinese_from_the_room_to_the_result(phone, server, rules):
    table = phone.table
    host = server.register(f"Ann_{rules['game']}")
    phone.log_in_as(host)
    table.open(host.post("tables/", rules=rules, hands=1, clock=600)["id"])
    phone.tap("菜单")
    switch_to_english(phone)
    phone.tap("Fill with bots")
    expect(phone.page.get_by_text("Empty seat")).to_have_count(0)
    assert chinese_on(phone.page) == []
    phone.tap("Ready")

    def is_finished_in_english():
        assert chinese_on(phone.page) == []
        return table.is_finished()

    play_until(is_finished_in_english, table)
    expect(table.result).to_be_visible()
    phone.screenshot(f"english-{rules['game']}-result")
    assert chinese_on(phone.page) == []
