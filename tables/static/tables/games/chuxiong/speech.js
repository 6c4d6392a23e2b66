/** What players say aloud in Chuxiong. It is Chinese whatever the page's language, as it would be at a real table. */

/** @import { ChuxiongView, Played, Trick } from "./types.js" */
import { hasPlayed } from "../../shell/moves.js";
import { spokenRank } from "../../shell/speech.js";
import { shownTrick } from "./display.js";

/** @type {Record<string, string>} */
const SUITS = { s: "黑桃", h: "红桃", c: "梅花", d: "方块" };
/** @type {Record<string, string>} */
const CALLS = { pass: "不叫", spring: "春天" };
/** @type {Record<string, string>} */
const PLAYS = { tractor: "拖拉机", throw: "甩牌", dragon: "龙牌", ruff: "毙了", overruff: "盖毙" };

/**
 * @param {ChuxiongView} before
 * @param {ChuxiongView} after
 * @returns {string[]}
 */
export function speech(before, after) {
  const trick = shownTrick(after);
  const played = trick?.plays[trick.plays.length - 1];
  if (trick && played && hasPlayed(before, after, played.seat)) return [playName(trick, played)];
  if (after.spring === "played_on" && !before.spring) return ["打春天"];
  if (after.trump && !before.trump) return [after.trump in SUITS ? `${SUITS[after.trump]}为主` : "无主"];
  const call = after.latest_calls.find((one, seat) => one && one.value !== before.latest_calls[seat]?.value);
  return call ? [CALLS[call.value] ?? `${call.value}分`] : [];
}

/**
 * @param {Trick} trick
 * @param {Played} played
 */
function playName({ lead, plays, failed_throw: failedThrow }, played) {
  const { cards, callout } = played;
  const isLead = played === plays[0];
  if (isLead && failedThrow) return "甩牌失败";
  const special = PLAYS[callout ?? (isLead ? lead.kind : "")];
  if (special) return special;
  if (cards.length > 2 || new Set(cards).size > 1) return "跟牌";
  const [rank, suit] = cards[0];
  return `${SUITS[suit] ?? ""}${cards.length > 1 ? "对" : ""}${spokenRank(rank)}`;
}
