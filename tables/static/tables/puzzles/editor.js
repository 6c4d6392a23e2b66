/** The position editor: a keypad of cards under the field that is being filled. The server reads what is typed. */

import { byId } from "../shell/dom.js";
import { rankName } from "../shell/words.js";

/** @type {Record<string, string>} */
const JOKERS = { X: pgettext("editor key", "X"), D: pgettext("editor key", "D") };
const LAST_CARD = /\s*(10|[大小]王|\S)\s*$/;

const form = /** @type {HTMLFormElement} */ (byId("editor"));
const keypad = byId("keypad");
const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[type=text]")]);
let active = fields[0];

/** @param {HTMLInputElement} field */
function activate(field) {
  active = field;
  for (const each of fields) each.toggleAttribute("data-active", each === field);
  if (keypad.parentElement !== field.parentElement) field.parentElement?.append(keypad);
  keypad.hidden = field.inputMode !== "none";
}

/** @param {string} value */
function write(value) {
  active.value = value.trimStart();
  active.scrollLeft = active.scrollWidth;
  showWhatApplies();
}

/** Hides the choices that need a third hand, or a play to beat. */
function showWhatApplies() {
  const data = new FormData(form);
  for (const part of form.querySelectorAll("[data-needs]")) {
    const needs = part.getAttribute("data-needs")?.split(" ") ?? [];
    part.toggleAttribute("hidden", !needs.every((name) => `${data.get(name)}`.trim()));
  }
}

for (const field of fields) {
  field.inputMode = "none"; // a phone's own keyboard would cover the keypad
  // Not on focus: the keypad would move between a finger's press and its release.
  field.addEventListener("click", () => activate(field));
  field.addEventListener("keyup", () => activate(field));
}
for (const key of keypad.querySelectorAll("[data-card]")) {
  const [rank] = key.getAttribute("data-card") ?? "";
  key.addEventListener("click", () => write(`${active.value.trimEnd()} ${JOKERS[rank] ?? rankName(rank)}`));
}
byId("erase").addEventListener("click", () => write(active.value.replace(LAST_CARD, "")));
byId("clear").addEventListener("click", () => write(""));
byId("type").addEventListener("click", () => {
  for (const field of fields) field.inputMode = "text";
  activate(active);
  active.focus();
});
form.addEventListener("input", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies); // Back restores the fields after this script has run
const invalid = fields.find((field) => field.getAttribute("aria-invalid"));
activate(invalid ?? active);
showWhatApplies();
invalid?.scrollIntoView({ block: "center" });
