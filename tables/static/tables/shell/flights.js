/** Animations of moving cards. The page is updated first, so it is correct even if an animation is skipped. */

import { byId, element } from "./dom.js";
import { face } from "./pieces.js";

const FLIGHT_MS = 280;
const GATHER_MS = 380;
const PLAY_STEP_MS = 14;
const BACKS_PER_SEAT = 8;
const BACK_STEP_MS = 75;
const EASE_OUT = "cubic-bezier(0.2, 0.7, 0.3, 1)";

export function skipsAnimation() {
  return document.hidden || preferences.isOn("reduced-motion");
}

/**
 * Animates a card from the middle of the felt to its place.
 * @param {Element} card
 * @param {number} delay
 */
export function dealIn(card, delay) {
  if (skipsAnimation()) return;
  const start = `${towards(card, byId("felt"))} rotate(-25deg) scale(0.5)`;
  const frames = [
    { transform: start, opacity: 0 },
    { opacity: 1, offset: 0.15 },
    { transform: "none", opacity: 1 },
  ];
  card.animate(frames, { duration: FLIGHT_MS, delay, easing: EASE_OUT, fill: "backwards" });
}

/** Animates dealing to the other seats. */
export function dealOut() {
  if (skipsAnimation()) return;
  const { left, top, width, height } = byId("felt").getBoundingClientRect();
  for (const count of byId("felt").querySelectorAll(".count")) {
    for (let round = 0; round < BACKS_PER_SEAT; round++) {
      const back = ghost(face(null), left + width / 2, top + height / 2);
      flyAndRemove(back, `${towards(back, count)} rotate(180deg) scale(0.6)`, FLIGHT_MS, round * BACK_STEP_MS);
    }
  }
}

/**
 * Animates the cards in front of a seat from where they were held.
 * @param {Element} front
 * @param {Element} source Where a card starts if it is not in the player's own hand.
 */
export function throwDown(front, source) {
  if (skipsAnimation()) return;
  const held = front.closest("[data-place=near]")
    ? [...document.querySelectorAll("#hand [aria-pressed=true] .card")]
    : [];
  front.querySelectorAll(".card").forEach((card, index) => {
    const at = held.findIndex((one) => nameOf(one) === nameOf(card));
    const origin = at >= 0 ? held.splice(at, 1)[0] : source;
    const scale = at >= 0 ? origin.clientWidth / card.clientWidth : 0.5;
    const timing = { duration: FLIGHT_MS, delay: index * PLAY_STEP_MS, easing: EASE_OUT };
    const frames = { transform: [`${towards(card, origin)} scale(${scale})`, "none"] };
    card.animate(frames, { ...timing, fill: "backwards" });
  });
}

/**
 * Animates the cards in front of a seat towards `target`. Call it before they are replaced.
 * @param {HTMLElement} front
 * @param {Element} target
 */
export function gather(front, target) {
  const pile = front.querySelector(".pile");
  if (!pile || skipsAnimation()) return;
  const { left, top, width, height } = pile.getBoundingClientRect();
  const copy = /** @type {HTMLElement} */ (pile.cloneNode(true));
  const leaving = ghost(copy, left + width / 2, top + height / 2);
  leaving.classList.add("tray");
  for (const size of ["--card-w", "--per-row"]) leaving.style.setProperty(size, front.style.getPropertyValue(size));
  flyAndRemove(leaving, `${towards(leaving, target)} scale(0.3)`, GATHER_MS, 0);
}

/**
 * Adds a temporary copy of some cards for an animation, centred on a point of the screen.
 * @param {HTMLElement} content
 * @param {number} x
 * @param {number} y
 */
function ghost(content, x, y) {
  const made = element("div.ghost", { "aria-hidden": "true" }, content);
  Object.assign(made.style, { left: `${x}px`, top: `${y}px` });
  byId("table").append(made);
  return made;
}

/**
 * @param {HTMLElement} leaving A ghost.
 * @param {string} end Its last transform.
 * @param {number} duration
 * @param {number} delay
 */
function flyAndRemove(leaving, end, duration, delay) {
  const frames = [
    { transform: "none", opacity: 1 },
    { opacity: 1, offset: 0.7 },
    { transform: end, opacity: 0 },
  ];
  leaving.animate(frames, { duration, delay, easing: "ease-in-out", fill: "forwards" }).onfinish = () =>
    leaving.remove();
}

/**
 * The transform that moves the centre of one element to the centre of another.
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
  return `${card.getAttribute("data-wild") || card.getAttribute("data-rank")}${card.getAttribute("data-suit")}`;
}
