/** Cards on the move. The page always holds the true state at once; a flight only shows how it came about. */

import { element, part } from "./dom.js";
import { face } from "./pieces.js";

const FLIGHT_MS = 280;
const GATHER_MS = 380;
const PLAY_STEP_MS = 14;
const BACKS_PER_SEAT = 8;
const BACK_STEP_MS = 75;
const SOFT_LANDING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

export function isStill() {
  return document.hidden || preferences.isOn("reduced-motion");
}

/**
 * Brings a card to its place from the middle of the felt, where the pack lies.
 * @param {Element} card
 * @param {number} delay
 */
export function dealIn(card, delay) {
  if (isStill()) return;
  const start = `${towards(card, part("felt"))} rotate(-25deg) scale(0.5)`;
  const frames = [
    { transform: start, opacity: 0 },
    { opacity: 1, offset: 0.15 },
    { transform: "none", opacity: 1 },
  ];
  card.animate(frames, { duration: FLIGHT_MS, delay, easing: SOFT_LANDING, fill: "backwards" });
}

/** Deals to the seats across the table. */
export function dealOut() {
  if (isStill()) return;
  const { left, top, width, height } = part("felt").getBoundingClientRect();
  for (const count of part("felt").querySelectorAll(".count")) {
    for (let round = 0; round < BACKS_PER_SEAT; round++) {
      const back = ghost(face(null), left + width / 2, top + height / 2);
      sendAway(back, `${towards(back, count)} rotate(180deg) scale(0.6)`, FLIGHT_MS, round * BACK_STEP_MS);
    }
  }
}

/**
 * Throws the cards in front of a seat down from where they were held.
 * @param {Element} front
 * @param {Element} source For those that are not in the player's own hand.
 */
export function throwDown(front, source) {
  if (isStill()) return;
  const held = front.closest("[data-place=near]")
    ? [...document.querySelectorAll("#hand [aria-pressed=true] .card")]
    : [];
  front.querySelectorAll(".card").forEach((card, index) => {
    const at = held.findIndex((one) => nameOf(one) === nameOf(card));
    const origin = at >= 0 ? held.splice(at, 1)[0] : source;
    const scale = at >= 0 ? origin.clientWidth / card.clientWidth : 0.5;
    const timing = { duration: FLIGHT_MS, delay: index * PLAY_STEP_MS, easing: SOFT_LANDING };
    const frames = { transform: [`${towards(card, origin)} scale(${scale})`, "none"] };
    card.animate(frames, { ...timing, fill: "backwards" });
  });
}

/**
 * Sweeps up the cards in front of a seat. Call it before they are replaced.
 * @param {Element} front
 * @param {Element} target
 */
export function gather(front, target) {
  const pile = front.querySelector(".pile");
  if (!pile || isStill()) return;
  const { left, top, width, height } = pile.getBoundingClientRect();
  const copy = /** @type {HTMLElement} */ (pile.cloneNode(true));
  copy.style.setProperty("--card-w", getComputedStyle(pile.children[0]).width);
  copy.style.width = `${Math.ceil(width)}px`;
  const leaving = ghost(copy, left + width / 2, top + height / 2);
  sendAway(leaving, `${towards(leaving, target)} scale(0.3)`, GATHER_MS, 0);
}

/**
 * A picture of cards that belongs to no seat, with its middle at a point of the screen.
 * @param {HTMLElement} content
 * @param {number} x
 * @param {number} y
 */
function ghost(content, x, y) {
  const made = element("div.ghost", { "aria-hidden": "true" }, content);
  Object.assign(made.style, { left: `${x}px`, top: `${y}px` });
  part("table").append(made);
  return made;
}

/**
 * @param {HTMLElement} leaving A ghost.
 * @param {string} end Its last transform.
 * @param {number} duration
 * @param {number} delay
 */
function sendAway(leaving, end, duration, delay) {
  const frames = [
    { transform: "none", opacity: 1 },
    { opacity: 1, offset: 0.7 },
    { transform: end, opacity: 0 },
  ];
  leaving.animate(frames, { duration, delay, easing: "ease-in-out", fill: "forwards" }).onfinish = () =>
    leaving.remove();
}

/**
 * The transform that puts the middle of one element on that of another.
 * @param {Element} moving
 * @param {Element} target
 */
function towards(moving, target) {
  const [from, to] = [moving, target].map((one) => one.getBoundingClientRect());
  const x = to.left - from.left + (to.width - from.width) / 2;
  const y = to.top - from.top + (to.height - from.height) / 2;
  return `translate(${x}px, ${y}px)`;
}

/** @param {Element} card */
function nameOf(card) {
  return `${card.getAttribute("data-rank")}${card.getAttribute("data-suit")}`;
}
