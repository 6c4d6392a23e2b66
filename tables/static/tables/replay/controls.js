/** The buttons, slider and keys that move through a replay. */

/** @import { Playback } from "./playback.js" */
import { byId, setContent } from "../shell/dom.js";

// Safari refuses more than a hundred changes of address in half a minute.
const ADDRESS_MS = 400;

/** @param {Playback} playback */
export function mountControls(playback) {
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  byId("speed").toggleAttribute("data-repeats", true); // a double tap on this button is intended
  slider.max = `${playback.last}`;
  slider.addEventListener("input", () => playback.goTo(slider.valueAsNumber));

  /** @type {[id: string, key: string, act: () => void][]} */
  const commands = [
    ["to-start", "Home", () => playback.goTo(0)],
    ["back", "ArrowLeft", () => playback.goTo(playback.index - 1)],
    ["run", " ", () => playback.toggleRunning()],
    ["forward", "ArrowRight", () => playback.goTo(playback.index + 1)],
    ["to-end", "End", () => playback.goTo(playback.last)],
    ["speed", "s", () => playback.changeSpeed()],
    ["all-open", "o", () => playback.toggleCards()],
  ];
  for (const [id, , act] of commands) byId(id).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const [, , act] = commands.find(([, key]) => key === event.key) ?? [];
    if (!act || isForSomethingElse(event)) return;
    event.preventDefault();
    act();
  });

  let timer = 0;
  const writeAddress = () => {
    clearTimeout(timer);
    timer = 0;
    history.replaceState(null, "", playback.address());
  };
  // The language switch returns to the current address, so update the address first.
  window.addEventListener("submit", writeAddress, true);
  playback.watch(() => {
    slider.value = `${playback.index}`;
    setContent(byId("position"), `${playback.index}/${playback.last}`);
    setContent(byId("speed"), `${playback.speed}×`);
    byId("run").setAttribute("aria-pressed", `${playback.isRunning}`);
    byId("all-open").setAttribute("aria-pressed", `${playback.allOpen}`);
    timer = timer || setTimeout(writeAddress, ADDRESS_MS);
  });
}

/** @param {KeyboardEvent} event */
function isForSomethingElse({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || document.querySelector(".sheet")) return true;
  return key === " " && target instanceof HTMLButtonElement;
}
