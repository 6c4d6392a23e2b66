/** Sound and vibration. A browser allows neither before the first touch, and a page that never asks stays silent. */

import { Synth } from "./synth.js";
import { TUNES } from "./tunes.js";

/** @type {Synth | null} */
let synth = null;
let touched = false;

export function allowSound() {
  // Each touch, because a phone call or a locked screen suspends the audio again.
  for (const gesture of ["touchend", "click", "keyup"]) document.addEventListener(gesture, wake);
}

/** @param {Event} event */
function wake({ isTrusted }) {
  touched = touched || (isTrusted && (navigator.userActivation?.hasBeenActive ?? true));
  /** @type {typeof AudioContext | undefined} */
  const Context = window.AudioContext ?? Reflect.get(window, "webkitAudioContext");
  if (!touched || !Context || !preferences.isOn("sound")) return;
  synth = synth ?? new Synth(new Context());
  const context = /** @type {AudioContext} */ (synth.context);
  if (context.state !== "running") context.resume().catch(() => {}); // the next touch tries again
}

/** @param {string} name One that has no tune is silent. */
export function sound(name) {
  // What is started while the audio is suspended would all come out at once later.
  if (synth?.context.state !== "running" || !preferences.isOn("sound")) return;
  for (const voice of TUNES[name] ?? []) synth.play(voice);
}

/** @param {number[]} pattern Milliseconds on and off. */
export function vibrate(...pattern) {
  if (touched && canVibrate() && preferences.isOn("vibration")) navigator.vibrate(pattern);
}

/** No iPhone can. */
export function canVibrate() {
  return "vibrate" in navigator;
}
