/** Runs the round's timer, and on a wide screen shows the seating one screenful at a time. */

const SECONDS_PER_SCREEN = 12;

const { now: loadedAt, by } = document.body.dataset;
const skew = Number(loadedAt) - Date.now() / 1000; // a hall's laptop may have any time on its clock
const openedAt = Date.now();

/** @param {number} seconds */
const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {HTMLElement} timer */
function showTime(timer) {
  const { ends, began, paused, over } = timer.dataset;
  const now = Number(paused) || Math.floor(Date.now() / 1000 + skew);
  const seconds = Math.max(0, ends ? Number(ends) - now : now - Number(began));
  timer.textContent = over && !seconds ? over : clockText(seconds);
  timer.parentElement?.classList.toggle("over", Boolean(over) && !seconds);
}

/** A poll replaces these elements, so they are looked up each time. */
function update() {
  for (const timer of document.querySelectorAll("[role=timer]")) showTime(/** @type {HTMLElement} */ (timer));
  const screens = [...document.querySelectorAll(by ? `.by-${by}` : ".screen")];
  const turn = Math.floor((Date.now() - openedAt) / 1000 / SECONDS_PER_SCREEN) % screens.length;
  for (const [index, screen] of screens.entries()) screen.classList.toggle("resting", index !== turn);
}

update();
setInterval(update, 500);
document.addEventListener("htmx:afterSwap", update);

export {}; // so that tsc keeps these names to this file
