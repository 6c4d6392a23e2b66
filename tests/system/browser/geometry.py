"""Measuring where things lie on the table."""

from tests.system.browser.phone import SIDEWAYS

SMALLEST = {"width": 320, "height": 568}
SCREENS = [SMALLEST, {"width": 390, "height": 844}, SIDEWAYS, {"width": 1280, "height": 800}]
SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"

# The things that cover each other, whatever is off the screen, and the played cards that are not wholly on the cloth.
CLASHES = """() => {
  const selector = `.play .portrait, .caption, .count, .tags, .stake, .play .pile, .play .shape, .bubble, .held,
    #controls > *, .tool, .narration, .advice, .transport`;
  const things = [...document.querySelectorAll(selector)].filter((thing) => thing.offsetWidth);
  const name = (thing) => `${thing.classList[0]} of ${thing.closest(".place")?.dataset.place ?? "no place"}`;
  const overlap = (one, other) => {
    const [a, b] = [one, other].map((thing) => thing.getBoundingClientRect());
    const together = [".plate", "#hand"].some((whole) => one.closest(whole)?.contains(other));
    return !together && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
      && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  };
  const isOff = (thing) => {
    const { left, right, top, bottom } = thing.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  };
  const isOnCloth = (card) => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    const corners = [left + 1, right - 1].flatMap((x) => [top + 1, bottom - 1].map((y) => [x, y]));
    return corners.every(([x, y]) => document.elementsFromPoint(x, y).some(({ id }) => id === "cloth"));
  };
  return [
    ...things.filter(isOff).map((thing) => `${name(thing)} is off the screen`),
    ...things.flatMap((thing, index) =>
      things.slice(0, index).filter((other) => overlap(thing, other))
        .map((other) => `${name(thing)} on ${name(other)}`)),
    ...[...document.querySelectorAll(".front .card")].filter((card) => !isOnCloth(card))
      .map((card) => `${name(card)} is on the rail`),
  ];
}"""


def each_screen(page):
    for size in SCREENS:
        page.set_viewport_size(size)
        page.evaluate(SETTLED)  # the cards are fitted after the layout
        yield size


def boxes(locator):
    return locator.evaluate_all("(found) => found.map((one) => one.getBoundingClientRect().toJSON())")
