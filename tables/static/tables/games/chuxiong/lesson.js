/** Chuxiong's guided hand. The cards are those of engine/chuxiong/dealing.py, and the words in templates/guide/. */

/** @import { Advice, Lesson, Note } from "../../guide/types.js" */
/** @import { Action } from "../../shell/types.js" */
/** @import { ChuxiongView, Trick } from "./types.js" */
import { holds, plannedPlay } from "../../guide/cards.js";
import { suitName } from "../../shell/words.js";

const BID = 100;
const TRUMP = "h";
const BIG_JOKER = "D";
const BURIAL = ["Qs", "Qd", "Jd", "Jd"];
const LEADS = {
  ace: ["Ac"],
  pair: ["As", "As"],
  tractor: ["Ah", "Ah", "Kh", "Kh"],
  "weak-card": ["Jc"],
};

/** @type {Lesson<ChuxiongView>} */
export const lesson = { explain, advise };

/**
 * @param {ChuxiongView} view
 * @returns {Note[]}
 */
function explain({ phase, seat, landlord, hand, trumps, trick, points, spring }) {
  if (phase === "bid") {
    const scoring = hand.filter((card) => "TK".includes(card[0]));
    return [{ name: "welcome" }, { name: "points", cards: scoring }, { name: "goal" }];
  }
  if (phase !== "bury" && phase !== "play") return [];
  const partner = [0, 1, 2].find((other) => other !== seat && other !== landlord);
  return [
    seat !== landlord && { name: "partner", at: `[data-seat="${partner}"]` },
    { name: "trumps", cards: trumps },
    { name: "select", at: "#hand" },
    phase === "play" && { name: "tricks" },
    points > 0 && !spring && { name: "captured", at: '[data-figure="points"]' },
    trick !== null && seat === landlord && { name: "farmers", at: ".place [data-seat]" },
    trick?.lead.kind === "throw" && { name: "throw", at: `[data-front="${trick.plays[0].seat}"]` },
  ].filter((note) => note !== false);
}

/**
 * @param {ChuxiongView} view
 * @param {Action} hint
 * @returns {Advice}
 */
function advise(view, hint) {
  const { phase, hand, trick, spring } = view;
  const asPlanned = view.trump === TRUMP && view.landlord === view.seat;
  switch (phase) {
    case "bid":
      if (view.bid === null) return { name: "first-bid", action: { type: "bid", value: BID } };
      return { name: "bid", action: hint };
    case "trump":
      return { name: "trump", action: { type: "trump", value: TRUMP } };
    case "bury":
      return asPlanned && holds(hand, BURIAL)
        ? { name: "bury-diamonds", action: { type: "bury", cards: BURIAL } }
        : { name: "bury", action: hint };
    case "play":
      if (trick) return { name: noteForFollowing(trick, hint.cards ?? [], view.trumps), action: hint };
      if (spring) return springLead(view);
      return (asPlanned && plannedPlay(hand, LEADS)) || { name: "lead", action: hint };
    default:
      return { name: phase, action: hint };
  }
}

/**
 * Advises the sure winners first, and then the highest card. We do not use the server's hint here, because it leads a
 * low card when it sees no way to win every trick.
 * @param {ChuxiongView} view
 * @returns {Advice}
 */
function springLead({ hand, trumps }) {
  const sideAces = [LEADS.ace, LEADS.pair].filter(([card]) => !trumps.includes(card));
  const sure = [...sideAces, LEADS.tractor, [BIG_JOKER]].find((cards) => holds(hand, cards));
  return { name: sure ? "spring-lead" : "spring-risk", action: { type: "play", cards: sure ?? [hand[0]] } };
}

/**
 * The note that fits the hinted cards.
 * @param {Trick} trick
 * @param {string[]} cards
 * @param {string[]} trumps
 */
function noteForFollowing({ lead }, cards, trumps) {
  const sideSuit = suitName(lead.suit) ? lead.suit : null;
  const suits = cards.map((card) => (trumps.includes(card) ? null : card[1]));
  if (suits.every((suit) => suit === sideSuit)) return lead.size > 1 ? "follow-pairs" : "follow";
  return suits.every((suit) => suit === null) ? "ruff" : "discard";
}
