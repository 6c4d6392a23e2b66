/**
 * Auto-pass. A pass that came at once, or at a time that only forced passes keep, would show that the player
 * could not beat the play. So while it is on, every pass waits for the same moment, whether forced or chosen.
 */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Control } from "./types.js" */
import { isOnAutoPlay } from "./people.js";

const STEADY_MS = 2000;

export class AutoPass {
  /** @param {LiveTable} table */
  constructor(table) {
    this.table = table;
    this.turnBegan = 0;
    this.triedVersion = -1;
    table.watch(({ turn_id: turnId, paused }, before) => {
      if (turnId !== before?.turn_id || paused !== before.paused) this.turnBegan = performance.now();
    });
  }

  /**
   * The control to press for the player. Each state of the table gets one try, so a refusal cannot loop.
   * @param {Control[]} controls
   */
  claim(controls) {
    const { snapshot } = this.table;
    if (!preferences.isOn("auto-pass") || isOnAutoPlay(snapshot) || snapshot.version === this.triedVersion) return null;
    this.triedVersion = snapshot.version;
    return controls.find(({ passes }) => passes === "forced") ?? null;
  }

  /**
   * How many milliseconds to hold a move back.
   * @param {Control} control
   */
  delay({ passes }) {
    return passes && preferences.isOn("auto-pass") ? Math.max(0, this.turnBegan + STEADY_MS - performance.now()) : 0;
  }
}
