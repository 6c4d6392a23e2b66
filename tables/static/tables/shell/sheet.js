/** Sheets: modal panels over the table, one at a time. `<dialog>` is too new for some of our phones. */

/** @import { Content } from "./types.js" */
import { button, byId, element } from "./dom.js";

/** @type {{ close: () => void, isQuestion: boolean } | null} */
let current = null;

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function openSheet(title, ...content) {
  open(title, content, null);
}

export function closeSheet() {
  current?.close();
}

/** Closes a question that no longer applies, because the game has moved on. */
export function closeQuestion() {
  if (current?.isQuestion) current.close();
}

/**
 * @param {Content[]} content
 * @returns {Promise<boolean>}
 */
export function confirm(...content) {
  return new Promise((answer) => {
    const agree = () => {
      answer(true);
      closeSheet();
    };
    const buttons = element(
      "div.buttons",
      {},
      button("button.button", { "data-answer": "no" }, closeSheet, pgettext("button", "Cancel")),
      button("button.button.primary", { "data-answer": "yes" }, agree, pgettext("button", "Go ahead")),
    );
    open(gettext("Are you sure?"), [...content, buttons], () => answer(false));
  });
}

/**
 * @param {string} title
 * @param {Content[][]} options What each button shows.
 * @returns {Promise<number | null>} The index of the chosen option, or null if the sheet was closed.
 */
export function choose(title, options) {
  return new Promise((answer) => {
    const buttons = options.map((content, index) => {
      const pick = () => {
        answer(index);
        closeSheet();
      };
      return button("button.option", {}, pick, ...content);
    });
    open(title, [element("div.options", {}, ...buttons)], () => answer(null));
  });
}

/**
 * @param {string} title
 * @param {Content[]} content
 * @param {(() => void) | null} onDismiss Given for a question.
 */
function open(title, content, onDismiss) {
  closeSheet();
  const opener = document.activeElement;
  const sheet = element(
    "div.sheet",
    { role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1 },
    element("h2", {}, title),
    closeButton(pgettext("button", "Close"), closeSheet),
    ...content,
  );
  const backdrop = element("div.backdrop", {}, sheet);
  backdrop.addEventListener("click", (event) => event.target === backdrop && closeSheet());
  backdrop.addEventListener("keydown", (event) => {
    event.stopPropagation(); // otherwise the Escape that closes the sheet would also reach the table
    if (event.key === "Escape" && !event.isComposing) closeSheet();
    if (event.key === "Tab") keepFocusIn(sheet, event);
  });
  current = {
    isQuestion: onDismiss !== null,
    close() {
      current = null;
      backdrop.remove();
      if (opener instanceof HTMLElement) opener.focus();
      onDismiss?.();
    },
  };
  byId("table").append(backdrop);
  sheet.focus();
}

/**
 * @param {string} label
 * @param {() => void} onPress
 */
export function closeButton(label, onPress) {
  return button("button.close", { "aria-label": label }, onPress, "×");
}

/**
 * @param {HTMLElement} sheet
 * @param {KeyboardEvent} event
 */
function keepFocusIn(sheet, event) {
  const stops = [...sheet.querySelectorAll("a[href], button, input, summary")].filter((stop) => stop.clientWidth > 0);
  if (event.shiftKey) stops.reverse();
  const leaving = event.target === stops[stops.length - 1] || (event.shiftKey && event.target === sheet);
  if (!leaving || !(stops[0] instanceof HTMLElement)) return;
  event.preventDefault();
  stops[0].focus();
}
