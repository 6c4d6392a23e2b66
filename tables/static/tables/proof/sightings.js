/** What this browser saw of each deal's commitment, kept so that the server's later word can be held against it. */

/** @import { Sighting } from "./types.js" */

const KEY = "dizhu.sightings";
const MOST_KEPT = 500;

/**
 * @param {string} table
 * @param {number} deal
 */
export function recall(table, deal) {
  return load().find((kept) => kept.table === table && kept.deal === deal) ?? null;
}

/**
 * Notes a commitment, unless one is noted for that deal already: the first stands.
 * @param {Sighting} sighting
 * @returns {Sighting} What is now kept.
 */
export function note(sighting) {
  const { table, deal, commitment } = sighting;
  const known = recall(table, deal);
  if (known) return known;
  // A table's first seed may have been promised on the front page, or at the table of which it is the rematch.
  // Only the latest promise counts, or the server could choose among all the deals that were left unplayed.
  const promise = load().find(({ dealt }) => !dealt);
  return deal === 1 && promise?.commitment === commitment ? amend(promise, { table, deal }) : amend(sighting, {});
}

/**
 * @param {Sighting} sighting
 * @param {Partial<Sighting>} changes
 * @returns {Sighting}
 */
export function amend(sighting, changes) {
  const amended = { ...sighting, ...changes };
  const others = load().filter(({ table, deal }) => table !== sighting.table || deal !== sighting.deal);
  try {
    localStorage.setItem(KEY, JSON.stringify([amended, ...others].slice(0, MOST_KEPT)));
  } catch {
    // Storage is full or forbidden. The randomness still counts, and the replay page will say that it saw nothing.
  }
  return amended;
}

/** @returns {Sighting[]} Newest first. */
function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter(Boolean);
  } catch {
    return [];
  }
}
