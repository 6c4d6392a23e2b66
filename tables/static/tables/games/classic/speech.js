/** What players say aloud in classic. It is Chinese whatever the page's language, as it would be at a real table. */

/** @import { ClassicView, Move } from "./types.js" */
import { hasPlayed } from "../../shell/moves.js";
import { spokenRank } from "../../shell/speech.js";

const BIDS = ["不叫", "一分", "两分", "三分"];
/** @type {Record<string, string>} */
const CALLS = { call: "叫地主", no_call: "不叫", rob: "抢地主", no_rob: "不抢" };
/** @type {Record<number, string>} */
const RAISES = { 1: "不加倍", 2: "加倍", 4: "超级加倍" };
/** @type {Record<number, string>} */
const WARNINGS = { 1: "我就剩一张牌了", 2: "我就剩两张牌了" };

/**
 * The rank is said after these.
 * @type {Record<string, string>}
 */
const SETS = { single: "", pair: "对", trio: "三个" };
/** @type {Record<string, string>} */
const SHAPES = {
  trio_single: "三带一",
  trio_pair: "三带一对",
  single_chain: "顺子",
  pair_chain: "连对",
  trio_chain: "飞机",
  aeroplane_singles: "飞机带翅膀",
  aeroplane_pairs: "飞机带翅膀",
  four_singles: "四带二",
  four_pairs: "四带两对",
  bomb: "炸弹",
  rocket: "王炸",
};

/**
 * @param {ClassicView} before
 * @param {ClassicView} after
 * @returns {string[]}
 */
export function speech(before, after) {
  if (!before.turn.length) return [];
  // If snapshots were skipped, several seats have moved. Only the latest is worth saying.
  const seats = after.counts.map((_, step) => (before.turn[0] + step) % after.counts.length);
  /** @param {(before: ClassicView, after: ClassicView, seat: number) => string[]} saidBy */
  const latest = (saidBy) =>
    seats
      .map((seat) => saidBy(before, after, seat))
      .filter((words) => words.length)
      .pop();
  return latest(inPlay) ?? answers(before, after) ?? latest(inBidding) ?? [];
}

/**
 * @param {ClassicView} before
 * @param {ClassicView} after
 * @param {number} seat
 */
function inBidding(before, after, seat) {
  const [call, bid] = [after.calls[seat], after.bids[seat]];
  if (call) return call === before.calls[seat] ? [] : [CALLS[call]];
  return bid === null || bid === before.bids[seat] ? [] : [BIDS[bid]];
}

/**
 * Of answers that are shown together, the highest is said.
 * @param {ClassicView} before
 * @param {ClassicView} after
 */
function answers(before, after) {
  if (after.shows && !before.shows) return ["明牌"];
  const shown = [...after.counts.keys()].filter((seat) => !shownAnswer(before, seat));
  const highest = Math.max(0, ...shown.map((seat) => shownAnswer(after, seat)));
  return highest ? [RAISES[highest]] : null;
}

/**
 * A seat's raise or double as a factor, or 0. The viewer's own must not be said while it is secret: others may hear.
 * @param {ClassicView} view
 * @param {number} seat
 */
function shownAnswer({ answered, raises, doubles }, seat) {
  if (answered[seat]) return 0;
  return raises[seat] ?? (doubles[seat] === null ? 0 : doubles[seat] ? 2 : 1);
}

/**
 * Every pass is 要不起, so that it tells nothing about the hand.
 * @param {ClassicView} before
 * @param {ClassicView} after
 * @param {number} seat
 */
function inPlay(before, after, seat) {
  const move = after.last_moves[seat];
  if (!move) return [];
  if (!move.shape) return before.last_moves[seat]?.shape === null ? [] : ["要不起"];
  if (!hasPlayed(before, after, seat)) return [];
  const ending = after.spring && after.phase === "over" ? "春天" : WARNINGS[after.counts[seat]];
  return [playName(move, move.shape), ending].filter(Boolean);
}

/**
 * @param {Move} move
 * @param {string} shape
 */
function playName({ cards, stands_for: standsFor }, shape) {
  return SHAPES[shape] ?? SETS[shape] + spokenRank(standsFor[0] ?? cards[0][0]);
}
