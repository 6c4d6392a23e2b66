/** Classic's guided hands. The cards are those of engine/classic/dealing.py, and the words in templates/guide/. */

/** @import { Advice, Lesson, Note } from "../../guide/types.js" */
/** @import { Action } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { holds, plannedPlay, sameCards } from "../../guide/cards.js";

const BOMB = ["Ks", "Kh", "Kc", "Kd"];
const ROCKET = ["D", "X"];
const WILD_RANK = "9";
const SOFT_BOMB = ["As", "Ah", "Ad", "9c"];
/** The leads of the plain lesson, the one for robbing and the one for wild cards, by the names of their notes. */
const LEADS = {
  plain: { chain: ["7s", "6d", "5c", "4h", "3s"], trio: ["8s", "8h", "8d", "4c"], pair: ["Js", "Jh"] },
  robbing: {
    "long-chain": ["Js", "Ts", "9h", "8c", "7d", "6s", "5h", "4c", "3d"],
    aeroplane: ["Ks", "Kh", "Kd", "Qs", "Qh", "Qd", "As", "4h"],
  },
  wild: { "wild-chain": ["9s", "7s", "6d", "5c", "4h"], "wild-pair": ["9h", "Ks"] },
};
/** The hand of a learner for whom the notes of the bidding were written. After a redeal it is gone. */
const STRONG_HANDS = {
  plain: [...BOMB, ...ROCKET],
  robbing: [...ROCKET, "2s"],
  wild: ["D", "2s", "2h", "As", "Ah", "Ad"],
};
/** With more cards than this in hand, it is too early for a bomb. */
const LATE_IN_THE_HAND = 12;

/** @type {Lesson<ClassicView>} */
export const lesson = { explain, advise };

/**
 * @param {ClassicView} view
 * @returns {Note[]}
 */
function explain(view) {
  const { phase, seat, landlord, wild, to_beat: toBeat, last_moves: lastMoves, multiplier, playable } = view;
  if (phase === "bid") return [{ name: "welcome" }, { name: "goal" }, { name: "order", at: "#hand" }];
  const partner = [0, 1, 2].find((other) => other !== seat && other !== landlord);
  return [
    seat === landlord ? { name: "kitty", at: ".kitty" } : { name: "partner", at: `[data-seat="${partner}"]` },
    wild !== null && { name: "wild-rank", at: ".wild-rank" },
    view.wild_cards.length > 0 && { name: "wild-cards", at: "#hand", cards: view.wild_cards },
    view.at_stake.items.some(({ code }) => code === "landlord_raise") && { name: "at-stake", at: "#stake" },
    playable.length > 0 && { name: "select", at: "#hand" },
    toBeat !== null && { name: "beating", at: `[data-front="${toBeat.seat}"]` },
    toBeat !== null && seat === landlord && { name: "farmers", at: ".place [data-seat]" },
    toBeat === null && lastMoves.some(Boolean) && { name: "lead-again", at: ".front .bubble" },
    multiplier > 1 && { name: "multiplier", at: "#stake" },
  ].filter((note) => note !== false);
}

/**
 * @param {ClassicView} view
 * @param {Action} hint
 * @returns {Advice}
 */
function advise(view, hint) {
  const { phase, hand, to_beat: toBeat } = view;
  if (phase !== "play") return beforePlay(view, hint);
  if (hint.cards?.length === hand.length) return { name: bombOrRocket(hint) ?? "last-cards", action: hint };
  if (toBeat) return answer(view, toBeat.seat, hint);
  return plannedLead(view) ?? { name: bombOrRocket(hint) ?? "lead", action: hint };
}

/** @param {ClassicView} view */
function topic({ rules }) {
  if (rules.wild) return "wild";
  return rules.bidding === "rob" ? "robbing" : "plain";
}

/**
 * After a redeal, another rank may be wild.
 * @param {ClassicView} view
 */
function plannedLead(view) {
  return view.wild === null || view.wild === WILD_RANK ? plannedPlay(view.hand, LEADS[topic(view)]) : null;
}

/**
 * @param {ClassicView} view
 * @param {Action} hint
 * @returns {Advice}
 */
function beforePlay(view, hint) {
  const { phase, hand, choices, seat, landlord } = view;
  const strong = holds(hand, STRONG_HANDS[topic(view)]);
  if (phase === "show") return { name: "open-hand", action: { type: "show", value: false } };
  if (phase === "raise") {
    return strong && seat === landlord
      ? { name: "raise-high", action: { type: "raise", value: 2 } }
      : { name: "raise", action: hint };
  }
  const boldest = choices[choices.length - 1];
  if (boldest.type === "bid") return strong ? { name: "bid-high", action: boldest } : { name: "bid", action: hint };
  return strong ? { name: boldest.type, action: boldest } : { name: "call-or-rob", action: hint };
}

/**
 * @param {ClassicView} view
 * @param {number} rival The seat that made the play to beat.
 * @param {Action} hint
 * @returns {Advice}
 */
function answer({ seat, landlord, hand, playable }, rival, hint) {
  const pass = { type: "pass" };
  const power = bombOrRocket(hint);
  if (!playable.length) return { name: "cannot-beat", action: pass };
  if (seat !== landlord && rival !== landlord) return { name: "let-partner-be", action: pass };
  if (!hint.cards || (power && hand.length > LATE_IN_THE_HAND)) return { name: "pass", action: pass };
  return { name: power ?? "beat", action: hint };
}

/** @param {Action} action */
function bombOrRocket({ cards = [] }) {
  if (sameCards(cards, ROCKET)) return "rocket";
  if (sameCards(cards, SOFT_BOMB)) return "soft-bomb";
  return sameCards(cards, BOMB) ? "bomb" : null;
}
