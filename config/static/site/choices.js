/** Radio buttons that choose rules and bots, on the front page and in the form for a room. */

/** @param {string} selector */
export const inputsIn = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(`input${selector}`)]);

/** @param {string} selector */
export const checkedIn = (selector) => inputsIn(`${selector}:checked`);
