/** What a play with wild cards means. The server lists its readings, and the player chooses if there are several. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Action, Control, Verdict } from "./types.js" */
import { frontContent } from "./pieces.js";
import { choose } from "./sheet.js";
import { toast } from "./toast.js";

const SETTLE_MS = 250; // a selection that has lasted this long may be the one that is played

/** @param {Action} action */
const meaningOf = (action) => `${[...(action.as ?? [])].sort()}`;

export class Readings {
  /** @param {LiveTable} table */
  constructor(table) {
    this.table = table;
    this.timer = 0;
    /** @type {{ key: string, verdict: Promise<Verdict | null> } | null} */
    this.latest = null;
    /**
     * What the Hint button meant, until the player changes its selection.
     * @type {Action[]}
     */
    this.hinted = [];
  }

  /**
   * The selection or the turn is new. It asks about the cards now, so that a slow link does not delay playing them.
   * @param {Control[]} controls
   */
  reset(controls) {
    this.hinted = [];
    clearTimeout(this.timer);
    const action = controls.find(({ drawReading }) => drawReading)?.action;
    if (action) this.timer = setTimeout(() => this.fetch(action), SETTLE_MS);
  }

  /**
   * @param {Action} action
   * @param {NonNullable<Control["drawReading"]>} draw
   * @returns {Promise<Action | null>} The action to send. Null if there is none, or the player has changed their mind.
   */
  async resolve(action, draw) {
    const turnId = this.table.snapshot.turn_id;
    const verdict = await this.fetch(action);
    if (!verdict || this.table.snapshot.turn_id !== turnId) return null;
    const { readings, message } = verdict;
    if (!readings.length) toast(message);
    if (readings.length < 2) return readings[0]?.action ?? null;
    const hinted = readings.find(({ action }) => this.hinted.some((hint) => meaningOf(hint) === meaningOf(action)));
    if (hinted) return hinted.action;
    const options = readings.map(({ move }) => frontContent(draw(move), this.table.snapshot.view?.wild));
    const index = await choose(gettext("Which do you mean?"), options);
    return index === null ? null : readings[index].action;
  }

  /**
   * @param {Action} action
   * @returns {Promise<Verdict | null>}
   */
  async fetch(action) {
    const key = JSON.stringify([this.table.snapshot.turn_id, action]);
    const asked = this.latest?.key === key ? this.latest : { key, verdict: this.table.request("check/", { action }) };
    this.latest = asked;
    const verdict = await asked.verdict;
    // Only readings are kept, so that a failure or a refusal is tried again.
    if (!verdict?.readings.length && this.latest === asked) this.latest = null;
    return verdict;
  }
}
