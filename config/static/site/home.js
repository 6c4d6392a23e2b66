/** The front page: its buttons follow the mode and the level that are chosen. */

import { checkedIn } from "./choices.js";

/** @param {string} name @param {string} value */
function showOnly(name, value) {
  for (const part of document.querySelectorAll(`[data-${name}]`)) {
    part.toggleAttribute("hidden", part.getAttribute(`data-${name}`) !== value);
  }
}

function update() {
  const [mode] = checkedIn("[name=choice]");
  const [level] = checkedIn("[name=bot_level]");
  showOnly("mode", mode.value);
  showOnly("level", level.value);
  document.getElementById("against-bots")?.setAttribute("data-chosen", mode.value);
  document.getElementById("new-room")?.setAttribute("href", mode.dataset.room ?? "");
}

document.addEventListener("change", update);
window.addEventListener("pageshow", update); // after Back, the browser restores the radio buttons
update();
