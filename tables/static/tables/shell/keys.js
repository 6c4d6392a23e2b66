/** Playing by keyboard. A key presses the button that names it in `aria-keyshortcuts`; the arrows move the focus. */

import { byId } from "./dom.js";
import { toast } from "./toast.js";

export function mountKeys() {
  document.addEventListener("keydown", (event) => {
    if (!isForSomethingElse(event) && (moveFocus(event) || press(event))) event.preventDefault();
  });
}

/** @param {KeyboardEvent} event */
function isForSomethingElse({ target, altKey, ctrlKey, metaKey, defaultPrevented }) {
  const typing = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  return altKey || ctrlKey || metaKey || defaultPrevented || typing || document.querySelector(".sheet") !== null;
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been used.
 */
function press({ key, target, repeat }) {
  // A focused link or button handles Enter itself, unless it is a card.
  if (key === "Enter" && target instanceof Element && target.closest("a, button:not(.held)")) return false;
  if (key.toLowerCase() === "m" && !repeat) return toggleSound();
  const button = usableButtons(byId("table"), "[aria-keyshortcuts]").find(
    (one) => one.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase(),
  );
  if (!button) return false;
  if (repeat) return true; // a key held down must not make the next move too
  // Move the focus to a card, so that Enter then plays the cards that a hint selected.
  if (button.closest("#controls")) tabStopOfHand()?.focus();
  button.click();
  return true;
}

function tabStopOfHand() {
  return usableButtons(byId("hand"), "button").find((card) => card.tabIndex === 0);
}

function toggleSound() {
  preferences.set("sound", !preferences.isOn("sound"));
  toast(preferences.isOn("sound") ? gettext("Sound is on") : gettext("Sound is off"));
  return true;
}

/**
 * Handles the arrow keys, Home and End. The buttons are one row, and the cards are a second row below it.
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been used.
 */
function moveFocus({ key, target }) {
  if (!byId("result").hidden) return false;
  const [buttons, cards] = [byId("controls"), byId("hand")].map((area) => usableButtons(area, "button"));
  const row = [buttons, cards].find((one) => one.some((button) => button === target));
  const lastCard = tabStopOfHand();
  const at = row?.indexOf(/** @type {HTMLElement} */ (target)) ?? 0;
  /** @type {Record<string, HTMLElement | undefined>} */
  const stops = {
    ArrowUp: buttons[0],
    ArrowDown: lastCard,
    ArrowLeft: row ? row[(at || row.length) - 1] : lastCard,
    ArrowRight: row ? row[(at + 1) % row.length] : lastCard,
    Home: row?.[0],
    End: row?.[row.length - 1],
  };
  stops[key]?.focus();
  return stops[key] !== undefined;
}

/**
 * @param {HTMLElement} area
 * @param {string} selector
 */
function usableButtons(area, selector) {
  const found = /** @type {NodeListOf<HTMLElement>} */ (area.querySelectorAll(`${selector}:enabled`));
  return [...found].filter((button) => button.clientWidth > 0);
}
