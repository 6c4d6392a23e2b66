/** Checks a record's proof against what this browser saw, and gives a verdict. */

/** @import { HandRecord, Proof, Sighting } from "./types.js" */
import { commitmentTo, followsFrom, shuffleKey } from "./shuffle.js";

/**
 * @typedef {"unproved" | "unreadable" | "broken_commitment" | "wrong_deal" | "other_commitment" | "randomness_dropped"
 *   | "bot_randomness" | "unseen" | "fixed" | "seen_late" | "committed" | "too_late" | "verified"} Verdict
 */

const HEX = /^[0-9a-f]{64}$/;

/**
 * @param {HandRecord} record
 * @param {Sighting | null} seen
 * @returns {Verdict}
 */
export function judge(record, seen) {
  const { proof, deal } = record;
  if (!proof) return seen?.dealt ? "unreadable" : "unproved";
  if (!isReadable(proof, deal.hands.length)) return "unreadable";
  if (commitmentTo(proof.seed) !== proof.commitment) return "broken_commitment";
  if (!followsFrom(deal, shuffleKey(proof))) return "wrong_deal";
  return seen ? compare(proof, record.players ?? [], seen) : "unseen";
}

/**
 * @param {Proof} proof
 * @param {number} seats
 */
export function isReadable({ version, commitment, seed, randomness }, seats) {
  if (version !== 1 || !Array.isArray(randomness) || randomness.length !== seats) return false;
  const values = [commitment, seed, ...randomness.filter((added) => added !== null)];
  return values.every((value) => typeof value === "string" && HEX.test(value));
}

/**
 * @param {Proof} proof
 * @param {NonNullable<HandRecord["players"]>} players
 * @param {Sighting} seen
 * @returns {Verdict}
 */
function compare({ commitment, randomness }, players, seen) {
  if (commitment !== seen.commitment) return "other_commitment";
  // The server controls its bots. If it added randomness for one, it could try deals until it liked one.
  if (!seen.event && players.some(({ bot }, seat) => bot && randomness[seat])) return "bot_randomness";
  if (seen.fixed) return "fixed";
  if (!seen.early) return "seen_late";
  if (seen.randomness && randomness.includes(seen.randomness)) return "verified";
  const seated = players.some(({ user }) => user === seen.user);
  if (!seated || !seen.randomness || seen.receipt === "already_added") return "committed";
  return seen.receipt === "accepted" ? "randomness_dropped" : "too_late";
}
