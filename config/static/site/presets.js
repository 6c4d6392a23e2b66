/** A form for rules: a preset fills in its options, and only the rules that go with them are offered. */

import { checkedIn, inputsIn } from "./choices.js";

/** @param {HTMLInputElement} preset */
const valuesOf = (preset) => /** @type {Record<string, string>} */ (JSON.parse(preset.dataset.sets ?? "{}"));

/** @param {HTMLInputElement} choice */
function clashes(choice) {
  const others = (choice.dataset.clashes ?? "").split(" ");
  return checkedIn("[data-clashes]").some(({ name, value }) => others.includes(`${name}=${value}`));
}

/** @param {HTMLInputElement} preset */
function fillIn(preset) {
  const values = valuesOf(preset);
  for (const [name, value] of Object.entries(values)) {
    const field = /** @type {RadioNodeList} */ (preset.form?.elements.namedItem(name));
    if (field) field.value = value;
  }
  // What the preset does not set, such as the mode, gives way if it must.
  for (const { name } of checkedIn("[data-clashes]").filter((choice) => !(choice.name in values) && clashes(choice))) {
    const fitting = inputsIn(`[name="${name}"]`).find((choice) => !clashes(choice));
    if (fitting) fitting.checked = true;
  }
}

function update() {
  for (const choice of inputsIn("[data-clashes]")) choice.disabled = !choice.checked && clashes(choice);
  const [preset] = checkedIn("[data-sets]");
  const help = preset?.closest(".field")?.querySelector(".help");
  if (help) help.textContent = preset.dataset.help ?? "";
}

/**
 * The server gives the preset's value to a field that comes back as it was first shown. Here the player has seen the
 * new preset's values, and may have changed one back, so every field is to be taken as it is.
 */
function sendAsShown() {
  const [preset] = checkedIn("[data-sets]");
  if (!preset || preset.defaultChecked) return;
  for (const name of Object.keys(valuesOf(preset))) document.querySelector(`[name="initial-${name}"]`)?.remove();
}

// The listeners are on the document, because a game's tab replaces the fields.
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.sets) fillIn(target);
  update();
});
document.addEventListener("submit", sendAsShown);
window.addEventListener("pageshow", update);

// On a slow link, a preset may have been tapped before this script arrived.
for (const preset of checkedIn("[data-sets]")) {
  const fields = Object.keys(valuesOf(preset)).flatMap((name) => checkedIn(`[name="${name}"]`));
  if (!preset.defaultChecked && fields.every((field) => field.defaultChecked)) fillIn(preset);
}
update();
