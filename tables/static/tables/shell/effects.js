/** Passing moments. None takes a tap, and none holds anything up. */

import { element, part } from "./dom.js";
import { isStill } from "./flights.js";
import { faceDown, pile } from "./pieces.js";
import { sound } from "./sound.js";

const CALLOUT_MS = 1300;
const LONGEST_WAIT_MS = 2 * CALLOUT_MS;
export const TRAVEL_MS = 1100;
const SPARKS = 14;
const JOLTING = ["bomb", "rocket", "overruff", "dragon"];
const JOLT = ["none", "translate(-6px, 4px)", "translate(5px, -4px)", "translate(-3px, -2px)", "none"];

let stageFreeAt = 0;

/**
 * Big words over the felt, after any that are already showing.
 * @param {string} kind Chooses the look.
 * @param {string} text
 */
export function callOut(kind, text) {
  const wait = Math.max(0, stageFreeAt - performance.now());
  if (document.hidden || wait > LONGEST_WAIT_MS) return;
  stageFreeAt = performance.now() + wait + CALLOUT_MS;
  const callout = element("div.callout", { "data-callout": kind }, element("i"), element("b", {}, text));
  setTimeout(() => {
    part("stage").append(callout);
    sound(kind);
    if (isStill()) return;
    callout.append(...Array.from({ length: SPARKS }, (_, index) => spark(index)));
    if (JOLTING.includes(kind)) part("felt").animate({ transform: JOLT }, { duration: 320, delay: 140 });
  }, wait);
  setTimeout(() => callout.remove(), wait + CALLOUT_MS);
}

/**
 * One of the bits that fly out from a callout: an ember, a petal or nothing, as the style sheet says.
 * @param {number} index
 */
function spark(index) {
  const made = element("span.spark");
  made.style.setProperty("--angle", `${(index + Math.random()) / SPARKS}turn`);
  made.style.setProperty("--reach", `${6 + 5 * Math.random()}rem`);
  return made;
}

/**
 * Sends cards, face down, from in front of one seat to another.
 * @param {number} from
 * @param {number} to
 * @param {number} count
 */
export function travel(from, to, count) {
  const packet = element("div.packet", { "data-from": from, "data-to": to }, pile(faceDown(count)));
  for (const [end, seat] of Object.entries({ from, to })) {
    const box = part("felt").querySelector(`[data-front="${seat}"]`)?.getBoundingClientRect();
    if (!box) return;
    packet.style.setProperty(`--${end}`, `translate(${box.left + box.width / 2}px, ${box.top + box.height / 2}px)`);
  }
  packet.style.animationDuration = `${TRAVEL_MS}ms`;
  part("table").append(packet);
  setTimeout(() => packet.remove(), TRAVEL_MS);
}
