/**
 * Stops the second tap of a double tap from pressing whatever the first tap put under the finger.
 *
 * When the control at the pressed spot changes, at once or after a slow answer, an invisible cover is put over that
 * spot for a moment. A tap elsewhere or a different key removes the cover, so a fast player never waits.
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
  document.addEventListener("pointerdown", (event) => isAtSpot(event) || stopGuarding(""), true);
  document.addEventListener("keydown", ({ key }) => key === lastKey || stopGuarding(key), true);
  // Without a listener on the cover, a phone would send the tap to the nearest element that has one.
  cover.addEventListener("click", () => {});
  // The tap that opened this page may have been anywhere, so at first cover the whole page.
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
 * Whether a tap is at the guarded spot. Such a tap keeps the guard on, because an impatient player keeps tapping while
 * the server's answer is on its way.
 * @param {PointerEvent} event
 */
function isAtSpot({ target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = spot.area;
  return target === cover || (left <= x && x <= right && top <= y && y <= bottom);
}

/**
 * Removes the guard, because the player tapped somewhere else or pressed a different key.
 * @param {string} key Empty for a tap.
 */
function stopGuarding(key) {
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
    // If the press is still waiting for the server, keep watching for the change.
    if (!controlAtSpot()?.closest('[aria-busy="true"]')) observer.disconnect();
  }, milliseconds);
}

function controlAtSpot() {
  const topmost = document.elementsFromPoint(spot.x, spot.y).find((found) => found !== cover);
  return topmost?.closest(CONTROL);
}
