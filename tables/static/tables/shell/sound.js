/** Sound and vibration. Browsers allow neither before the first touch. A page must call `allowSound` first. */

import { Synth } from "./synth.js";
import { TUNES } from "./tunes.js";

/** @type {Synth | null} */
let synth = null;
let touched = false;

export function allowSound() {
  // Listen to every touch, because a phone call or a locked screen suspends the audio again.
  for (const gesture of ["touchend", "click", "keyup"]) document.addEventListener(gesture, resumeAudio);
}

/** @param {Event} event */
function resumeAudio({ isTrusted }) {
  touched = touched || (isTrusted && (navigator.userActivation?.hasBeenActive ?? true));
  /** @type {typeof AudioContext | undefined} */
  const Context = window.AudioContext ?? Reflect.get(window, "webkitAudioContext");
  if (!touched || !Context || !preferences.isOn("sound")) return;
  synth = synth ?? new Synth(new Context());
  const context = /** @type {AudioContext} */ (synth.context);
  if (context.state !== "running") context.resume().catch(() => {}); // the next touch tries again
}

export function hasBeenTouched() {
  return touched;
}

/** @param {string} name One that has no tune is silent. */
export function sound(name) {
  // Sounds that start while the audio is suspended would all play at once when it resumes.
  if (synth?.context.state !== "running" || !preferences.isOn("sound")) return;
  for (const voice of TUNES[name] ?? []) synth.play(voice);
}

/** @param {number[]} pattern Milliseconds on and off. */
export function vibrate(...pattern) {
  if (touched && canVibrate() && preferences.isOn("vibration")) navigator.vibrate(pattern);
}

/** Whether this device can vibrate. iPhones cannot. */
export function canVibrate() {
  return "vibrate" in navigator;
}
