"""The table's page, as a player sees it and taps it."""

import re

from playwright.sync_api import expect

from tests.support.servers import eventually

# Bidding high makes a redeal rare, though play carries on through one.
PREFERRED = ["hint", "bid-3", "call", "rob", "double-true", "raise-2", "trump-s", "kitty-true", "spring-false", "pass"]

RECORD = """(selector) => {
  const seen = [];
  const note = (node) => node.matches?.(selector) && seen.push({ ...node.dataset, text: node.textContent });
  const observer = new MutationObserver((changes) => changes.forEach(({ addedNodes }) => addedNodes.forEach(note)));
  observer.observe(document.body, { childList: true, subtree: true });
  return seen;
}"""


class TablePage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("#table")
        self.cards = page.locator("#hand [data-card]")
        self.selected = page.locator("#hand [aria-pressed=true]")
        self.controls = page.locator("#controls [data-control]")
        self.enabled_controls = page.locator("#controls [data-control]:enabled")
        self.at_stake = page.locator("#stake b")
        self.prompt = page.locator("#prompt")
        self.dialog = page.get_by_role("dialog")
        self.result = page.locator("#result")

    @property
    def id(self):
        return re.search(r"/t/([^/]+)/", self.page.url)[1]

    def open(self, table_id):
        self.page.goto(f"/t/{table_id}/")
        self.wait_until_connected()

    def wait_until_connected(self):
        expect(self.root).to_have_attribute("data-connected", "true")

    def wait_until_randomness_is_added(self):
        """The page sends it unasked, soon after it opens."""
        expect(self.page.locator("#fairness")).to_contain_text("已加入你的随机数")

    def control(self, name):
        return self.page.locator(f'#controls [data-control="{name}"]')

    def card(self, name):
        return self.page.locator(f'#hand [data-card="{name}"]')

    def front(self, seat):
        """What lies on the felt before a seat."""
        return self.page.locator(f'[data-front="{seat}"]')

    def plate(self, seat):
        return self.page.locator(f'[data-seat="{seat}"]')

    def figure(self, name):
        return self.page.locator(f'[data-figure="{name}"] b')

    def held(self):
        return _data(self.cards, "card")

    def raised(self):
        return _data(self.selected, "card")

    def record(self, selector):
        """For what passes too quickly to be looked for: returns a function that lists all that has appeared since."""
        return self.page.evaluate_handle(RECORD, selector).json_value

    def select(self, cards):
        for card in cards.split():
            self.page.locator(f'#hand [data-card="{card}"][aria-pressed=false]').first.tap()

    def press(self, name):
        """Taps a button that makes a move, and waits until the table shows the move."""
        moved = self.next_update()
        self.control(name).tap()
        moved.wait_for()

    def play(self, cards):
        self.select(cards)
        self.press("play")

    def next_update(self):
        """Matches once the table has changed from what it is now, with no move of ours still on its way."""
        version = self.root.get_attribute("data-version")
        return self.page.locator(f'#table:not([data-version="{version}"]):has(#controls[aria-busy=false])')

    def wait_until_guard_lifts(self):
        """A tap waits by itself for the guard against second taps. The same key pressed again does not."""
        expect(self.page.locator(".tap-cover")).to_have_count(0)

    def take_turn(self):
        """Makes a move, with the hinted cards if it needs any. False if this player is not being asked."""
        offered = _data(self.enabled_controls, "control")
        if not offered:
            return False
        name = next(name for name in PREFERRED + offered if name in offered)
        if name == "hint":
            name = self.root.get_attribute("data-phase")
            self.control("hint").tap()
        moved, agree = self.next_update(), self.page.locator("[data-answer=yes], .option").first
        self.control(name).tap()
        moved.or_(agree).first.wait_for()
        if agree.count():  # even a hinted throw, burial or wild card may be asked about
            agree.tap()
            moved.wait_for()
        if name in {
            "swap",
            "double-true",
            "raise-2",
        }:  # several are asked at once, so the change may have been another's
            self.control(name).wait_for(state="detached")
        return True

    def is_finished(self):
        return self.root.get_attribute("data-status") == "finished"

    def scores(self):
        """This hand's, by seat, as the result shows them."""
        expect(self.result).to_be_visible()
        rows = self.result.locator("[data-result-seat]")
        gains = {int(row.get_attribute("data-result-seat")): row.locator(".gain").inner_text() for row in rows.all()}
        return [int(gains[seat].replace("−", "-")) for seat in sorted(gains)]


def play_until(done, *tables):
    """Everyone taps through their turns until `done()`."""

    def step():
        while not done():
            if not any(table.take_turn() for table in tables):
                return False
        return True

    eventually(step)


def cards_in(locator):
    """The faces drawn inside an element, with "?" for one that is face down."""
    return locator.locator(".card").evaluate_all(
        "(cards) => cards.map(({ dataset }) => (dataset.rank ?? '?') + (dataset.suit ?? '')).join(' ')"
    )


def _data(locator, name):
    return locator.evaluate_all("(found, name) => found.map((one) => one.dataset[name])", name)
