/** The sound of each event. All melodies use one pentatonic scale, so they sound fine when they overlap. */

/** @import { Voice } from "./synth.js" */

const MIDDLE_C = 261.63;
const SCALE = [0, 2, 4, 7, 9];

/**
 * Plucked notes that sound like a zither.
 * @param {number[]} steps Up the scale from middle C, five to an octave.
 * @param {number} gap Seconds between notes.
 * @returns {Voice[]}
 */
function pluck(steps, gap, seconds = 0.7, gain = 0.2) {
  return steps.flatMap((step, index) => {
    const hertz = MIDDLE_C * 2 ** (Math.floor(step / SCALE.length) + SCALE[step % SCALE.length] / 12);
    const at = index * gap;
    return [
      { wave: "triangle", hertz, at, seconds, gain },
      { wave: "sine", hertz: 2 * hertz, at, seconds: seconds / 2, gain: gain / 3 },
    ];
  });
}

/** @returns {Voice} */
function flick(at = 0, gain = 0.25) {
  return { wave: "noise", hertz: 3200, glideTo: 1800, at, seconds: 0.09, gain };
}

/** @returns {Voice} */
function woodBlock(hertz = 800, at = 0) {
  return { wave: "sine", hertz, glideTo: 0.8 * hertz, at, seconds: 0.14, gain: 0.25 };
}

/**
 * A drum. It starts above 200 Hz, because a phone's speaker cannot play much below that.
 * @returns {Voice[]}
 */
function drum(at = 0, seconds = 0.4) {
  return [
    { wave: "triangle", hertz: 240, glideTo: 50, at, seconds, gain: 0.4 },
    { wave: "noise", hertz: 900, glideTo: 120, at, seconds, gain: 0.7 },
  ];
}

/**
 * A gong. Its overtones are not harmonic, as in a real one.
 * @returns {Voice[]}
 */
function gong(at = 0) {
  return [1, 1.51, 2.03, 2.74, 3.62].map((ratio) => {
    return { wave: "sine", hertz: 196 * ratio, glideTo: 190 * ratio, at, seconds: 2.4, gain: 0.16 / ratio };
  });
}

/**
 * By the name of the event, or the kind of the callout.
 * @type {Record<string, Voice[]>}
 */
export const TUNES = {
  select: [flick(0, 0.14)],
  deal: Array.from({ length: 12 }, (_, index) => flick(0.06 * index)),
  play: [flick(), { wave: "noise", hertz: 900, at: 0.2, seconds: 0.14, gain: 0.6 }],
  call: pluck([7], 0, 0.4),
  decline: [woodBlock(420)],
  turn: pluck([8, 10], 0.11, 0.6, 0.16).map((voice) => ({ ...voice, at: 0.3 + (voice.at ?? 0) })),
  hurry: [0, 0.16, 0.32].map((at) => woodBlock(1100, at)),
  alarm: pluck([11, 9, 11, 9, 11, 9], 0.13, 0.3, 0.14),
  bomb: drum(0, 1.4),
  rocket: [{ wave: "noise", hertz: 300, glideTo: 4000, swell: 0.4, seconds: 1, gain: 0.4 }, ...drum(0.55, 1.2)],
  aeroplane: [
    { wave: "noise", hertz: 1600, glideTo: 400, swell: 0.5, seconds: 2, gain: 0.35 },
    { wave: "triangle", hertz: 330, glideTo: 200, swell: 0.5, seconds: 2, gain: 0.08 },
  ],
  spring: pluck([5, 6, 7, 8, 9, 10, 11, 12, 13], 0.06, 1.1, 0.12),
  wild: pluck([12, 10, 13, 11, 13], 0.08, 0.9, 0.12),
  ruff: drum(),
  overruff: [...drum(), ...drum(0.15, 0.6)],
  dragon: [...drum(), ...gong(0.12)],
  "failed-throw": pluck([4, 2], 0.16),
  won: pluck([5, 7, 8, 10, 12], 0.12, 1.2, 0.16),
  lost: pluck([7, 6, 4], 0.22, 1.1, 0.14),
};
