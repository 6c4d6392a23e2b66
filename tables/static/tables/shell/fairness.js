/** Records the hash of each deal's seed, and sends randomness for the next deal. No deal waits for it. */

/** @import { Sighting } from "../proof/types.js" */
/** @import { LiveTable } from "./live_table.js" */
/** @import { NextDeal, Snapshot } from "./types.js" */
import { freshRandomness } from "../proof/bytes.js";
import { amend, note, recall } from "../proof/sightings.js";
import { byId, element, setContent } from "./dom.js";
import { fill } from "./words.js";

/** @param {LiveTable} table */
export function mountFairness(table) {
  const state = element("p.muted", { id: "fairness" });
  byId("menu").querySelector(".menu-buttons")?.after(state);
  let handled = "";
  table.watch(async (snapshot) => {
    const { seat, fairness } = snapshot;
    const news = JSON.stringify([seat, fairness]);
    if (news === handled) return;
    handled = news;
    setContent(state, fairness.next && describe(fairness.next));
    if (fairness.commitment) noteDeal(snapshot, fairness.commitment);
    const settled = !fairness.next || (await answer(table, snapshot, fairness.next));
    if (!settled) handled = ""; // the next snapshot tries again
  });
}

/** @param {NextDeal} next */
function describe({ commitment, randomness }) {
  const message = randomness
    ? gettext("The next deal’s seed is sealed (hash %(hash)s…), and your randomness is added.")
    : gettext("The next deal’s seed is sealed (hash %(hash)s…).");
  return fill(message, { hash: commitment.slice(0, 12) });
}

/**
 * @param {Snapshot} snapshot
 * @param {string} commitment
 */
function noteDeal(snapshot, commitment) {
  const { id, deal_number: deal, event, fairness, reveal } = snapshot;
  if (reveal && !recall(id, deal)) return; // a hash proves nothing if we first see it after its seed
  const fixed = fairness.next?.takes_randomness === false;
  const seen = note({ table: id, deal, commitment, early: false, fixed });
  if (!seen.dealt) amend(seen, { dealt: true, event: event !== null, user: seen.user ?? userOf(snapshot) });
}

/**
 * @param {LiveTable} table
 * @param {Snapshot} snapshot
 * @param {NextDeal} next
 * @returns {Promise<boolean>} False if the server could not take the randomness.
 */
async function answer(table, snapshot, { deal_number: deal, commitment, takes_randomness: open, randomness: added }) {
  const event = snapshot.event !== null;
  const seen = note({ table: snapshot.id, deal, commitment, early: true, fixed: !open, event });
  const user = userOf(snapshot);
  // If the server changed its commitment, it may have chosen the new seed to suit our randomness. Send nothing.
  if (!open || !user || seen.commitment !== commitment) return true;
  if (added === null) return send(table, amend(seen, { user, randomness: seen.randomness ?? freshRandomness() }));
  if (!seen.receipt) amend(seen, { receipt: added === seen.randomness ? "accepted" : "already_added" });
  return true;
}

/**
 * @param {LiveTable} table
 * @param {Sighting} seen
 */
async function send({ connection }, seen) {
  const { table, deal, commitment, randomness } = seen;
  const reply = await connection.request({ type: "randomness", commitment, randomness });
  if (!("receipt" in reply)) return false;
  amend(recall(table, deal) ?? seen, { receipt: /** @type {Sighting["receipt"]} */ (reply.receipt) });
  return true;
}

/** @param {Snapshot} snapshot */
function userOf({ seat, seats }) {
  return seat === null ? undefined : String(seats[seat]?.user);
}
