/**
 * Passes for a player who cannot beat the last play.
 *
 * An instant pass would tell the others that the player could not beat it. So while auto-pass is on, every pass is sent
 * at the same time after the turn begins, whether it was forced or chosen.
 */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Control } from "./types.js" */
import { isOnAutoPlay } from "./people.js";

const PASS_DELAY_MS = 2000;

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
   * Returns the control to press for the player, if any. Each version of the table gets one try, so that a refused pass
   * is not sent again and again.
   * @param {Control[]} controls
   */
  claim(controls) {
    const { snapshot } = this.table;
    if (!preferences.isOn("auto-pass") || isOnAutoPlay(snapshot) || snapshot.version === this.triedVersion) return null;
    this.triedVersion = snapshot.version;
    return controls.find(({ passes }) => passes === "forced") ?? null;
  }

  /**
   * How many milliseconds to wait before sending this control's move.
   * @param {Control} control
   */
  delay({ passes }) {
    return passes && preferences.isOn("auto-pass")
      ? Math.max(0, this.turnBegan + PASS_DELAY_MS - performance.now())
      : 0;
  }
}
