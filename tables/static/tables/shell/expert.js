/** The expert's hint at a practice table. The server computes it in the background, so we poll for it. */

/** @import { Hand } from "./hand.js" */
/** @import { LiveTable } from "./live_table.js" */
/** @import { Action, Snapshot } from "./types.js" */
import { toast } from "./toast.js";
import { fill } from "./words.js";

const FIRST_WAIT_MS = 150;
const LONGEST_WAIT_MS = 1200;

let asking = false;

/** @param {Snapshot} snapshot */
export function mayAskExpert({ practice, status, seat, seats, view }) {
  if (!practice) return false;
  return status === "playing" && seat !== null && !seats[seat]?.auto_play && !!view?.turn.includes(seat);
}

/**
 * Shows the expert's move in a toast, and selects its cards.
 * @param {LiveTable} table
 * @param {Hand} hand
 */
export async function askExpert(table, hand) {
  if (asking) return;
  asking = true;
  const hint = await hintForThisTurn(table);
  asking = false;
  if (!hint) return;
  hand.select(hint.action.cards ?? []);
  toast(fill(gettext("The expert %(does)s"), { does: hint.text }));
}

/**
 * @param {LiveTable} table
 * @returns {Promise<{ action: Action, text: string } | null>}
 */
async function hintForThisTurn(table) {
  const turnId = table.snapshot.turn_id;
  const isStillWanted = () => table.snapshot.turn_id === turnId && mayAskExpert(table.snapshot);
  for (let wait = FIRST_WAIT_MS; isStillWanted(); wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    const answer = await table.request("expert-hint/");
    if (!answer || !isStillWanted()) return null;
    if (answer.status === "ready") return answer;
    if (wait > FIRST_WAIT_MS) toast(gettext("The expert is thinking…"));
    await new Promise((resume) => setTimeout(resume, wait));
  }
  return null;
}
