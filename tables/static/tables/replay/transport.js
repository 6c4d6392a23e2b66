/** Moving through a replay: its buttons, its slider and its keys. */

/** @import { Playback } from "./playback.js" */
import { part, show } from "../shell/dom.js";

// Safari refuses more than a hundred changes of address in half a minute.
const ADDRESS_MS = 400;

/** @param {Playback} playback */
export function mountTransport(playback) {
  const slider = /** @type {HTMLInputElement} */ (part("slider"));
  part("speed").toggleAttribute("data-repeats", true); // two quick taps are meant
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
  for (const [id, , act] of commands) part(id).addEventListener("click", act);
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
  // The language switch comes back to the address, so that must not be behind.
  window.addEventListener("submit", writeAddress, true);
  playback.watch(() => {
    slider.value = `${playback.index}`;
    show(part("position"), `${playback.index}/${playback.last}`);
    show(part("speed"), `${playback.speed}×`);
    part("run").setAttribute("aria-pressed", `${playback.isRunning}`);
    part("all-open").setAttribute("aria-pressed", `${playback.allOpen}`);
    timer = timer || setTimeout(writeAddress, ADDRESS_MS);
  });
}

/** @param {KeyboardEvent} event */
function isForSomethingElse({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || document.querySelector(".sheet")) return true;
  return key === " " && target instanceof HTMLButtonElement;
}
