/** A form for rules: choosing a preset fills in its options, and only bots that can play the rules are offered. */

import { checkedIn, offerLevels } from "./choices.js";

/** @param {HTMLInputElement} preset */
const valuesOf = (preset) => /** @type {Record<string, string>} */ (JSON.parse(preset.dataset.sets ?? "{}"));

/** @param {HTMLInputElement} preset */
function fillIn(preset) {
  for (const [name, value] of Object.entries(valuesOf(preset))) {
    const field = /** @type {RadioNodeList} */ (preset.form?.elements.namedItem(name));
    if (field) field.value = value;
  }
}

function update() {
  const [preset] = checkedIn("[data-sets]");
  const help = preset?.closest(".field")?.querySelector(".help");
  if (help) help.textContent = preset.dataset.help ?? "";
  offerLevels();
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
