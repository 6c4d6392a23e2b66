/** The switches in the table's menu. */

import { canVibrate } from "./sound.js";
import { watchVoices } from "./voice.js";

/** @param {HTMLElement} menu */
export function mountSettings(menu) {
  for (const input of menu.querySelectorAll("input")) {
    const reflect = () => {
      input.checked = preferences.isOn(input.name);
    };
    reflect();
    document.addEventListener("preferenceschange", reflect);
    input.addEventListener("change", () => preferences.set(input.name, input.checked));
    if (input.name === "vibration" && !canVibrate()) input.closest("label")?.remove();
    if (input.name === "voice") watchVoices((found) => input.closest("label")?.toggleAttribute("hidden", !found));
  }
}
