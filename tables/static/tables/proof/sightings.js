/** Stores the commitment that this browser saw for each deal, to compare with the proof that comes later. */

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
 * Stores a commitment, unless one is already stored for that deal.
 * @param {Sighting} sighting
 * @returns {Sighting} What is now kept.
 */
export function note(sighting) {
  const { table, deal, commitment } = sighting;
  const known = recall(table, deal);
  if (known) return known;
  // A table's first commitment may have been shown on the home page, or at the table before a rematch. Only the latest
  // unused one counts, because otherwise the server could choose among all the unused ones.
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
