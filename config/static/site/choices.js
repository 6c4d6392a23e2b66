/** Radio buttons that choose rules and bots, on the front page and in the form for a room. */

/** @param {string} selector */
export const inputsIn = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(`input${selector}`)]);

/** @param {string} selector */
export const checkedIn = (selector) => inputsIn(`${selector}:checked`);

/** Hides the levels of bot that cannot play what is chosen. If the chosen level goes, the next lower one is taken. */
export function offerLevels() {
  const limits = checkedIn("[data-levels]").map((choice) => (choice.dataset.levels ?? "").split(" "));
  const levels = inputsIn("[name=bot_level]");
  for (const level of levels) {
    level.disabled = level.value !== "" && limits.some((allowed) => !allowed.includes(level.value));
    /** @type {HTMLElement} */ (level.parentElement).hidden = level.disabled;
  }
  const best = levels.filter((level) => !level.disabled).pop();
  if (best && levels.some((level) => level.checked && level.disabled)) best.checked = true;
}
