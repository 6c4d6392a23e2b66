import pytest
from playwright.sync_api import expect

from tests.system.browser.axe import serious_findings
from tests.system.browser.phone import SIDEWAYS, UPRIGHT

pytestmark = pytest.mark.slow

OPENINGS = {
    "classic": ["welcome", "goal", "order", "bid-high", "kitty", "select", "chain"],
    "happy": ["welcome", "goal", "order", "call", "rob", "kitty", "raise-high", "at-stake", "open-hand", "select"],
    "wild": ["welcome", "goal", "order", "call", "kitty", "wild-rank", "wild-cards", "raise-high"],
    "chuxiong": ["welcome", "points", "goal", "first-bid", "trump", "trumps", "select", "bury-diamonds", "tricks"],
}
LATER = {
    "classic": {"beating", "farmers", "pass", "beat", "lead-again", "trio", "pair", "bomb", "multiplier", "rocket"},
    "happy": {"long-chain", "beating", "rocket", "aeroplane", "last-cards"},
    "wild": {"wild-chain", "wild-pair", "soft-bomb", "multiplier"},
    "chuxiong": {"ace", "pair", "tractor", "captured", "weak-card", "farmers", "throw", "follow-pairs", "ruff"},
}

# What the ring is drawn round, and whether all of it is on the screen and clear of the band.
RINGED = """() => {
  const rules = [...document.getElementById("guide-style").sheet.cssRules];
  const selector = rules.find((rule) => rule.style?.animationName === "beckon").selectorText;
  const band = document.getElementById("guide").getBoundingClientRect();
  const boxes = [...document.querySelectorAll(selector)].map((found) => found.getBoundingClientRect());
  return { selector, clear: boxes.length > 0 && boxes.every((box) => box.height > 0 && box.bottom <= band.top) };
}"""

TOO_LONG = """() => {
  const area = document.getElementById("guide-note");
  const shown = [...area.childNodes];
  const notes = [...document.getElementById("guide-words").content.querySelectorAll("p")];
  const long = notes.filter((note) => {
    area.replaceChildren(note.cloneNode(true));
    return area.scrollHeight > area.clientHeight + 1;
  });
  area.replaceChildren(...shown);
  return long.map((note) => note.dataset.note);
}"""


class Learner:
    """Does just what the coach says."""

    def __init__(self, phone, press=lambda button: button.tap()):
        self.phone, self.page, self.press = phone, phone.page, press
        self.note = self.page.locator("#guide-note [data-note]:not([data-note=waiting], [data-note=your-turn])")
        self.offer = self.page.locator("#guide-offer")
        self.seen = []

    def begin(self, game, page=None):
        if page:
            self.page.goto(page)
        else:
            self.phone.choose({"classic": "经典", "happy": "欢乐", "wild": "癞子", "chuxiong": "三人"}[game])
        self.phone.tap("新手教学")
        self.phone.table.wait_until_connected()

    def follow_to_the_end(self):
        while "what-next" not in self.seen:
            self.step()

    def step(self):
        name = self.note.get_attribute("data-note")
        self.seen.append(name)
        if name in {"won", "lost"}:
            expect(self.phone.table.result).to_be_visible()
        if self.offer.locator("[data-note=offer-select]").count():
            self.press(self.offer)
            expect(self.page.locator("#controls .primary")).to_be_focused()
        ring = self.page.evaluate(RINGED)
        assert ring["clear"] or ring["selector"] == "#pointed-at", (name, ring)
        if self.offer.is_visible():
            self.press(self.offer)
        elif name != "what-next":
            moved, agree = self.phone.table.next_update(), self.page.locator("[data-answer=yes], .option").first
            self.press(self.page.locator(ring["selector"]))
            moved.or_(agree).first.wait_for()
            if agree.count():
                agree.tap()
                moved.wait_for()


@pytest.mark.parametrize(
    ("game", "page"), [("classic", None), ("happy", "/"), ("wild", None), ("chuxiong", "/rules/chuxiong/")]
)
def test_a_stranger_who_does_as_the_coach_says_meets_every_idea_and_wins(phone, game, page):
    learner = Learner(phone)
    learner.begin(game, page)
    expect(learner.note).to_contain_text("专为教学挑的")
    assert serious_findings(phone.page) == []

    learner.follow_to_the_end()
    assert learner.seen[: len(OPENINGS[game])] == OPENINGS[game]
    assert LATER[game] <= set(learner.seen)
    assert learner.seen[-3:] == ["won", "scoring", "what-next"]

    for language in ("zh-hans", "en"):
        phone.context.add_cookies([{"name": "django_language", "value": language, "url": phone.server.url}])
        phone.page.reload()
        learner.note.wait_for()
        for size in (SIDEWAYS, UPRIGHT):
            phone.page.set_viewport_size(size)
            assert phone.page.evaluate(TOO_LONG) == [], (language, size)


def test_a_learner_may_send_the_coach_away_refuse_to_bid_and_still_finish_by_keyboard(phone):
    def press_enter(button):
        phone.table.wait_until_guard_lifts()
        button.press("Enter")

    learner = Learner(phone, press=press_enter)
    learner.begin("chuxiong")
    phone.tap("跳过")
    phone.page.reload()
    phone.table.wait_until_connected()
    expect(phone.page.locator("#guide")).to_be_hidden()
    phone.table.press("pass")
    phone.tap("菜单")
    phone.tap("继续教学")

    learner.follow_to_the_end()
    assert "partner" in learner.seen
    phone.tap("再来一局")
    expect(phone.page.locator("#guide")).to_have_count(0)
    expect(phone.table.cards.first).to_be_visible()


def test_after_a_spring_bid_the_coach_leads_winners_and_says_when_they_have_run_out(phone):
    learner = Learner(phone)
    learner.begin("chuxiong")
    learner.step()
    phone.page.reload()
    expect(learner.note).to_have_attribute("data-note", "points")
    phone.table.press("bid-spring")

    learner.follow_to_the_end()
    leads = learner.seen[learner.seen.index("tricks") + 1 : learner.seen.index("lost")]
    assert leads == ["spring-lead"] * 4 + ["spring-risk"]
