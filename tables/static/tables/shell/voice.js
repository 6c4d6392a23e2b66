/** Speaks calls and plays, where the device has a Chinese voice. */

import { hasBeenTouched } from "./sound.js";

const RATE = 1.15;
const MANDARIN = /^(cmn|zh([-_](CN|Hans)|$))/i;
const CHINESE = /^(cmn|zh)/i;

export function allowVoice() {
  findVoice(); // the first call makes the browser load its voices
  document.addEventListener("preferenceschange", () => isWanted() || window.speechSynthesis?.cancel());
  // An iPhone speaks only if the page first did so during a tap.
  const unlock = () => speak([" "]) && document.removeEventListener("click", unlock);
  document.addEventListener("click", unlock);
}

/**
 * Interrupts whatever is still being said, so that the voice never falls behind the game.
 * @param {string[]} phrases
 * @returns {boolean} Whether they are being spoken.
 */
export function speak(phrases) {
  const voice = phrases.length > 0 && isWanted() && hasBeenTouched() && !document.hidden && findVoice();
  if (!voice) return false;
  const utterance = new SpeechSynthesisUtterance(phrases.join("，"));
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: RATE }));
  return true;
}

/**
 * Tells the listener whether this device has a Chinese voice, now and whenever that may have changed.
 * @param {(found: boolean) => void} listener
 */
export function watchVoices(listener) {
  const tell = () => listener(Boolean(findVoice()));
  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = tell;
  tell();
}

function isWanted() {
  return preferences.isOn("sound") && preferences.isOn("voice");
}

/** A voice that is not local would send the words to another server. Many in-app browsers have no speech at all. */
function findVoice() {
  const voices = window.speechSynthesis?.getVoices().filter(({ localService }) => localService) ?? [];
  return voices.find(({ lang }) => MANDARIN.test(lang)) ?? voices.find(({ lang }) => CHINESE.test(lang));
}
