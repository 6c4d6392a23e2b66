/** The spoken words that the games share. Each game's own are in its speech.js. */

/** @type {Record<string, string>} */
const FACE_RANKS = { T: "十", J: "钩", Q: "圈", K: "K", A: "尖", X: "小王", D: "大王" };
const DIGITS = "零一二三四五六七八九"; // a voice may read "对2" as "对两"

/**
 * A rank as players say it.
 * @param {string} rank
 */
export function spokenRank(rank) {
  return FACE_RANKS[rank] ?? DIGITS[Number(rank)];
}
