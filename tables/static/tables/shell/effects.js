/** Short visual effects. None of them catches a tap or delays the game. */

import { byId, element } from "./dom.js";
import { skipsAnimation } from "./flights.js";
import { faceDown, pile } from "./pieces.js";
import { sound } from "./sound.js";

const CALLOUT_MS = 1300;
const LONGEST_WAIT_MS = 2 * CALLOUT_MS;
export const TRAVEL_MS = 1100;
const SPARKS = 14;
const SHAKING_KINDS = ["bomb", "rocket", "overruff", "dragon"];
const SHAKE_FRAMES = ["none", "translate(-6px, 4px)", "translate(5px, -4px)", "translate(-3px, -2px)", "none"];

let stageFreeAt = 0;

/**
 * Shows large text over the table, such as "Bomb", after any callouts that are already showing.
 * @param {string} kind Chooses the look.
 * @param {string} text
 * @param {HTMLElement} [picture] Shown instead of the one in the style sheet.
 */
export function callOut(kind, text, picture) {
  const wait = Math.max(0, stageFreeAt - performance.now());
  if (document.hidden || wait > LONGEST_WAIT_MS) return;
  stageFreeAt = performance.now() + wait + CALLOUT_MS;
  const callout = element("div.callout", { "data-callout": kind }, element("i", {}, picture), element("b", {}, text));
  setTimeout(() => {
    byId("stage").append(callout);
    sound(kind);
    if (skipsAnimation()) return;
    callout.append(...Array.from({ length: SPARKS }, (_, index) => spark(index)));
    if (SHAKING_KINDS.includes(kind)) byId("felt").animate({ transform: SHAKE_FRAMES }, { duration: 320, delay: 140 });
  }, wait);
  setTimeout(() => callout.remove(), wait + CALLOUT_MS);
}

/**
 * One particle that flies out from a callout. The style sheet makes it an ember or a petal, or hides it.
 * @param {number} index
 */
function spark(index) {
  const made = element("span.spark");
  made.style.setProperty("--angle", `${(index + Math.random()) / SPARKS}turn`);
  made.style.setProperty("--reach", `${6 + 5 * Math.random()}rem`);
  return made;
}

/**
 * Animates face-down cards moving from one seat to another.
 * @param {number} from
 * @param {number} to
 * @param {number} count
 */
export function travel(from, to, count) {
  const packet = element("div.packet", { "data-from": from, "data-to": to }, pile(faceDown(count)));
  for (const [end, seat] of Object.entries({ from, to })) {
    const box = byId("play").querySelector(`[data-front="${seat}"]`)?.getBoundingClientRect();
    if (!box) return;
    packet.style.setProperty(`--${end}`, `translate(${box.left + box.width / 2}px, ${box.top + box.height / 2}px)`);
  }
  packet.style.animationDuration = `${TRAVEL_MS}ms`;
  byId("table").append(packet);
  setTimeout(() => packet.remove(), TRAVEL_MS);
}
