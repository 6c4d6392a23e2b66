/** Synthesises all sounds from tones and noise, so that the page needs no audio files. */

/**
 * @typedef {object} Voice One note, which starts sharply and dies away.
 * @property {OscillatorType | "noise"} wave
 * @property {number} hertz Its pitch; for noise, the middle of its band.
 * @property {number} [glideTo] The pitch at its end.
 * @property {number} [at] Seconds from now.
 * @property {number} [swell] Seconds to its loudest.
 * @property {number} seconds
 * @property {number} gain
 */

const VOLUME = 0.5;
const SILENT = 0.0001; // an exponential fade cannot reach zero

export class Synth {
  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.context = context;
    this.noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = this.noise.getChannelData(0);
    for (const index of samples.keys()) samples[index] = 2 * Math.random() - 1;
  }

  /** @param {Voice} voice */
  play({ wave, hertz, glideTo, at = 0, swell = 0.006, seconds, gain }) {
    const start = this.context.currentTime + at;
    const { source, pitch, output } = wave === "noise" ? this.hiss() : this.tone(wave);
    pitch.setValueAtTime(hertz, start);
    if (glideTo) pitch.exponentialRampToValueAtTime(glideTo, start + seconds);

    const envelope = this.context.createGain();
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain * VOLUME, start + swell);
    envelope.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
    output.connect(envelope);
    envelope.connect(this.context.destination);
    source.start(start);
    source.stop(start + seconds);
  }

  /** @param {OscillatorType} wave */
  tone(wave) {
    const source = this.context.createOscillator();
    source.type = wave;
    return { source, pitch: source.frequency, output: source };
  }

  hiss() {
    const source = this.context.createBufferSource();
    source.buffer = this.noise;
    source.loop = true;
    const band = this.context.createBiquadFilter();
    band.type = "bandpass";
    source.connect(band);
    return { source, pitch: band.frequency, output: band };
  }
}
