/** The state of a replay: the current frame, whose cards are shown, and whether it is playing. */

/** @import { Replay } from "./types.js" */

const FRAME_MS = 1200;
const SPEEDS = [1, 2, 4];

export class Playback {
  /**
   * @param {Replay} replay
   * @param {URLSearchParams} query As `address` writes it.
   */
  constructor(replay, query) {
    this.replay = replay;
    this.last = replay.frames.length - 1;
    this.index = this.clamp(Number.parseInt(query.get("step") ?? "", 10) || 0);
    this.allOpen = query.get("cards") !== "own";
    this.speed = SPEEDS[0];
    this.timer = 0;
    /** @type {((stepped: boolean) => void)[]} */
    this.watchers = [];
  }

  get frame() {
    return this.replay.frames[this.index];
  }

  get isRunning() {
    return this.timer !== 0;
  }

  /**
   * Calls `watcher` now and after every change. Its argument is true if the change was one step forward.
   * @param {(stepped: boolean) => void} watcher
   */
  watch(watcher) {
    this.watchers.push(watcher);
    watcher(false);
  }

  /** @param {number} index */
  goTo(index) {
    this.stopTimer();
    this.show(this.clamp(index));
  }

  toggleRunning() {
    if (this.isRunning) return this.goTo(this.index);
    this.advance(this.index === this.last ? 0 : this.index + 1);
  }

  toggleCards() {
    this.allOpen = !this.allOpen;
    this.show(this.index);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.show(this.index);
  }

  /** A link to this moment. */
  address(seat = this.replay.seat, index = this.index) {
    return `${location.pathname}?seat=${seat}&step=${index}${this.allOpen ? "" : "&cards=own"}`;
  }

  /** @param {number} index */
  advance(index) {
    this.timer = index < this.last ? setTimeout(() => this.advance(index + 1), FRAME_MS / this.speed) : 0;
    this.show(index);
  }

  stopTimer() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  /** @param {number} index */
  show(index) {
    const stepped = index === this.index + 1;
    this.index = index;
    for (const watcher of this.watchers) watcher(stepped);
  }

  /** @param {number} index */
  clamp(index) {
    return Math.max(0, Math.min(index, this.last));
  }
}
