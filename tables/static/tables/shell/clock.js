/** Countdowns. They use the server's time, because a phone's clock may be wrong. */

import { byId, element } from "./dom.js";

export const URGENT_SECONDS = 5;
const TICK_MS = 200;

let serverOffsetMs = 0;

/** @param {string} serverTime */
export function setClock(serverTime) {
  serverOffsetMs = Date.parse(serverTime) - Date.now();
}

/** @param {string} time By the server's clock. */
export function msUntil(time) {
  return Date.parse(time) - Date.now() - serverOffsetMs;
}

export function startClocks() {
  setInterval(tick, TICK_MS);
}

/**
 * @param {string} until
 * @param {string} selector
 */
export function countdown(until, selector = "span.clock") {
  return update(element(selector, { role: "timer", "aria-label": gettext("Seconds left"), "data-until": until }));
}

/**
 * Counts down a round's time limit, in minutes and seconds.
 * @param {string} until
 */
export function roundClock(until) {
  const attributes = { role: "timer", "aria-label": gettext("Time left in the round"), "data-until": until };
  return update(element("span", { ...attributes, "data-minutes": true }));
}

function tick() {
  for (const clock of byId("table").querySelectorAll("[data-until]")) update(clock);
}

/**
 * @template {Element} E
 * @param {E} clock
 */
function update(clock) {
  const left = msUntil(clock.getAttribute("data-until") ?? "");
  const seconds = Math.max(0, Math.ceil(left / 1000));
  const inMinutes = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  const text = clock.hasAttribute("data-minutes") ? inMinutes : `${seconds}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.toggleAttribute("data-urgent", seconds <= URGENT_SECONDS);
  return clock;
}
