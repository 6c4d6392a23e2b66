/** Classic's guided hand. The cards are those of engine/classic/dealing.py, and the words in templates/guide/. */

/** @import { Advice, Lesson, Note } from "../../guide/types.js" */
/** @import { Action } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { holds, plannedPlay, sameCards } from "../../guide/cards.js";

const BOMB = ["Ks", "Kh", "Kc", "Kd"];
const ROCKET = ["D", "X"];
const LEADS = {
  chain: ["7s", "6d", "5c", "4h", "3s"],
  trio: ["8s", "8h", "8d", "4c"],
  pair: ["Js", "Jh"],
};
/** With more cards than this in hand, it is too early for a bomb. */
const LATE_IN_THE_HAND = 12;

/** @type {Lesson<ClassicView>} */
export const lesson = { explain, advise };

/**
 * @param {ClassicView} view
 * @returns {Note[]}
 */
function explain({ phase, seat, landlord, to_beat: toBeat, last_moves: lastMoves, multiplier, playable }) {
  if (phase !== "play") return [{ name: "welcome" }, { name: "goal" }, { name: "order", at: "#hand" }];
  const partner = [0, 1, 2].find((other) => other !== seat && other !== landlord);
  return [
    seat === landlord ? { name: "kitty", at: ".kitty" } : { name: "partner", at: `[data-seat="${partner}"]` },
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
  if (phase !== "play") {
    const strong = holds(hand, [...BOMB, ...ROCKET]);
    return strong ? { name: "bid-high", action: { type: "bid", value: 3 } } : { name: "bid", action: hint };
  }
  if (hint.cards?.length === hand.length) return { name: bombOrRocket(hint) ?? "last-cards", action: hint };
  if (toBeat) return answer(view, toBeat.seat, hint);
  return plannedPlay(hand, LEADS) ?? { name: bombOrRocket(hint) ?? "lead", action: hint };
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
  return sameCards(cards, BOMB) ? "bomb" : null;
}
