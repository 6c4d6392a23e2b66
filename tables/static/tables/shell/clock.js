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
  if (clock.textContent !== `${seconds}`) clock.textContent = `${seconds}`;
  clock.toggleAttribute("data-urgent", seconds <= URGENT_SECONDS);
  return clock;
}
