/** The Hint button (提示). Each press selects the server's next suggestion, and then starts again. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Action, Snapshot } from "./types.js" */
import { toast } from "./toast.js";

export class Hints {
  /** @param {LiveTable} table */
  constructor(table) {
    this.table = table;
    /** @type {Snapshot["turn_id"] | null} */
    this.turnId = null;
    /** @type {string[][]} */
    this.queue = [];
  }

  /** @returns {Promise<string[] | null>} The cards to select. */
  async next() {
    const turnId = this.table.snapshot.turn_id;
    if (this.turnId !== turnId) {
      /** @type {{ actions: Action[] } | null} */
      const answer = await this.table.request("hints/");
      if (!answer || this.table.snapshot.turn_id !== turnId) return null;
      this.turnId = turnId;
      // Two hints may be two readings of the same cards.
      const selections = answer.actions.flatMap(({ cards }) => (cards ? [cards] : []));
      this.queue = [...new Map(selections.map((cards) => [`${[...cards].sort()}`, cards])).values()];
    }
    const cards = this.queue.shift();
    if (cards) this.queue.push(cards);
    else toast(gettext("There are no cards to suggest."));
    return cards ?? null;
  }
}
