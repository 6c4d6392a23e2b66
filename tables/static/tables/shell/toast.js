/** A short message that goes away by itself. */

import { byId, element } from "./dom.js";

const SHORTEST_MS = 2500;
const MS_PER_CHARACTER = 50;

/** @param {string} message */
export function toast(message) {
  const note = element("p.toast", {}, message);
  byId("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), SHORTEST_MS + MS_PER_CHARACTER * message.length);
}

export function clearToast() {
  byId("toasts").replaceChildren();
}
