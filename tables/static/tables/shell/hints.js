/** The Hint button (提示). Each press selects the server's next suggestion, and then starts again. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Action, Snapshot } from "./types.js" */
import { toast } from "./toast.js";

/** @typedef {{ cards: string[], actions: Action[] }} Hint Wild cards may give the same cards several readings. */

export class Hints {
  /** @param {LiveTable} table */
  constructor(table) {
    this.table = table;
    /** @type {Snapshot["turn_id"] | null} */
    this.turnId = null;
    /** @type {Hint[]} */
    this.queue = [];
  }

  /** @returns {Promise<Hint | null>} */
  async next() {
    const turnId = this.table.snapshot.turn_id;
    if (this.turnId !== turnId) {
      /** @type {{ actions: Action[] } | null} */
      const answer = await this.table.request("hints/");
      if (!answer || this.table.snapshot.turn_id !== turnId) return null;
      this.turnId = turnId;
      this.queue = byCards(answer.actions);
    }
    const hint = this.queue.shift();
    if (hint) this.queue.push(hint);
    else toast(gettext("There are no cards to suggest."));
    return hint ?? null;
  }
}

/** @param {Action[]} actions */
function byCards(actions) {
  /** @type {Map<string, Hint>} */
  const hints = new Map();
  for (const action of actions) {
    if (!action.cards) continue;
    const key = `${[...action.cards].sort()}`;
    hints.set(key, { cards: action.cards, actions: [...(hints.get(key)?.actions ?? []), action] });
  }
  return [...hints.values()];
}
