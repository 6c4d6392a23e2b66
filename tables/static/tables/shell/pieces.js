/** Small elements that both the shell and the games use: cards, piles, figures and scores. */

/** @import { Content, Control, Front } from "./types.js" */
import { element } from "./dom.js";
import { faceName, signed } from "./words.js";

/**
 * @param {string | null} card Null for a card face down.
 * @param {string | null} [wild] The wild rank.
 * @param {string | null} [standsFor] The rank to show instead of the card's own.
 */
export function face(card, wild, standsFor) {
  if (card === null) return element("span.card.back");
  const [rank, suit] = card;
  return element("span.card", {
    "data-rank": standsFor ?? rank,
    "data-suit": suit,
    "data-wild": rank === wild && wild,
  });
}

/**
 * A row of overlapping cards. It wraps if it is too long.
 * @param {(string | null)[]} cards
 * @param {string | null} [wild]
 * @param {(string | null)[]} standsFor
 */
export function pile(cards, wild, standsFor = []) {
  const names = cards.map((card, at) => (card ? faceName(card, wild, standsFor[at]) : pgettext("card", "Face down")));
  const faces = cards.map((card, at) => face(card, wild, standsFor[at]));
  const made = element("span.pile", { role: "img", "aria-label": names.join(", ") }, ...faces);
  made.style.setProperty("--count", `${cards.length}`);
  return made;
}

/**
 * @param {Front} front
 * @param {string | null} [wild]
 * @returns {Content[]}
 */
export function frontContent({ cards, standsFor, label, says, declines }, wild) {
  return [
    cards?.length ? pile(cards, wild, standsFor) : null,
    label && element("span.shape", {}, label),
    says && element("span.bubble", { "data-declines": declines }, says),
  ];
}

/** @param {number} count */
export function faceDown(count) {
  return Array.from({ length: count }, () => null);
}

/**
 * A number under its caption, for the board.
 * @param {string} name
 * @param {Content} caption
 * @param {string | number} value
 */
export function figure(name, caption, value) {
  return element("span.figure", { "data-figure": name }, element("small", {}, caption), element("b", {}, `${value}`));
}

/** @param {number} points */
export function score(points) {
  return element("span.score", { "data-sign": Math.sign(points) }, signed(points));
}

/** @param {string} suit */
export function pip(suit) {
  return element("span.pip", { "data-suit": suit });
}

/** @returns {Control} */
export function hintControl() {
  return { name: "hint", label: pgettext("button", "Hint"), key: "H" };
}
