/**
 * Keeps the second tap of a double tap off whatever the first has put under the finger.
 *
 * When the place of a pressed button changes, at once or after a slow answer, a clear cover lies on it for a moment.
 * Only that place is covered, and a tap elsewhere or another key lifts the cover, so a quick player does not wait.
 */

import { element } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24; // how far a second tap may land from the first
const CONTROL = "a, button";

const cover = element("div.tap-cover");
const observer = new MutationObserver(coverIfChanged);
/** The point of the last press, the area that is guarded, and the markup of the control that is at that point now. */
const spot = { x: 0, y: 0, area: new DOMRect(), markup: "" };
let lastKey = "";
let timer = 0;

/** Guards every button, link and key of the page, now and later, except cards and those marked `data-repeats`. */
export function guardSecondTaps() {
  document.addEventListener("click", onClick, true);
  document.addEventListener("pointerdown", (event) => isAtSpot(event) || noteInput(""), true);
  document.addEventListener("keydown", ({ key }) => key === lastKey || noteInput(key), true);
  // A phone moves a tap to the nearest element that listens for one.
  cover.addEventListener("click", () => {});
  // The page's clock starts at the tap that opened it, which may have been anywhere.
  if (performance.now() < DOUBLE_TAP_MS) coverFor(DOUBLE_TAP_MS - performance.now());
}

/** @param {MouseEvent} event */
function onClick(event) {
  const byKey = event.detail === 0;
  if (byKey && cover.isConnected) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const pressed = event.target instanceof Element && event.target.closest(CONTROL);
  if (!pressed || pressed.closest("[data-repeats], #hand")) return;
  const box = pressed.getBoundingClientRect();
  spot.x = byKey ? box.left + box.width / 2 : event.clientX;
  spot.y = byKey ? box.top + box.height / 2 : event.clientY;
  spot.markup = controlAtSpot()?.outerHTML ?? "";
  const [left, top] = [Math.min(box.left, spot.x - FINGER_PX), Math.min(box.top, spot.y - FINGER_PX)];
  const [right, bottom] = [Math.max(box.right, spot.x + FINGER_PX), Math.max(box.bottom, spot.y + FINGER_PX)];
  const [width, height] = [right - left, bottom - top];
  spot.area = new DOMRect(left, top, width, height);
  Object.assign(cover.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  observer.observe(document.body, { subtree: true, childList: true, attributes: true });
}

/**
 * An impatient player taps on while the answer is on its way, and the place may change under any of those taps.
 * @param {PointerEvent} event
 */
function isAtSpot({ target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = spot.area;
  return target === cover || (left <= x && x <= right && top <= y && y <= bottom);
}

/**
 * The player has moved on to another place or key, so this is no second tap.
 * @param {string} key Empty for a tap.
 */
function noteInput(key) {
  lastKey = key;
  clearTimeout(timer);
  cover.remove();
  observer.disconnect();
}

function coverIfChanged() {
  const markup = controlAtSpot()?.outerHTML ?? "";
  if (markup === spot.markup) return;
  spot.markup = markup;
  coverFor(DOUBLE_TAP_MS);
}

/** @param {number} milliseconds */
function coverFor(milliseconds) {
  if (!cover.isConnected) document.body.append(cover);
  clearTimeout(timer);
  timer = setTimeout(() => {
    cover.remove();
    // While the press waits for the server, the change that matters is still to come.
    if (!controlAtSpot()?.closest('[aria-busy="true"]')) observer.disconnect();
  }, milliseconds);
}

function controlAtSpot() {
  const topmost = document.elementsFromPoint(spot.x, spot.y).find((found) => found !== cover);
  return topmost?.closest(CONTROL);
}
