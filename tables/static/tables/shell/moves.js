/** Finds what changed between two views, even if snapshots were skipped between them. */

/** @import { Game, View } from "./types.js" */

const ALARM_AT = 2;

/**
 * Whether a seat has made a move. With two packs, its new cards may look the same as its old ones.
 * @param {Game} game
 * @param {View} before
 * @param {View} after
 * @param {number} seat
 */
export function hasMoved(game, before, after, seat) {
  const [was, is] = [before, after].map((view) => game.front(view, seat));
  return hasPlayed(before, after, seat) || was.says !== is.says || `${was.cards}` !== `${is.cards}`;
}

/**
 * @param {View} before
 * @param {View} after
 * @param {number} seat
 */
export function hasPlayed(before, after, seat) {
  return after.counts[seat] < before.counts[seat];
}

/** @param {number} count Of the cards in a hand. */
export function isLow(count) {
  return count > 0 && count <= ALARM_AT;
}
