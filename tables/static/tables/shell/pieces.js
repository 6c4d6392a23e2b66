/** Small elements that both the shell and the games use: cards, piles, figures and scores. */

/** @import { Content, Control, Front } from "./types.js" */
import { element } from "./dom.js";
import { cardName, signed } from "./words.js";

/** @param {string | null} card Null for a card face down. */
export function face(card) {
  if (card === null) return element("span.card.back");
  return element("span.card", { "data-rank": card[0], "data-suit": card[1] });
}

/**
 * A row of overlapping cards. It wraps if it is too long.
 * @param {(string | null)[]} cards
 */
export function pile(cards) {
  const names = cards.map((card) => (card === null ? pgettext("card", "Face down") : cardName(card)));
  const made = element("span.pile", { role: "img", "aria-label": names.join(", ") }, ...cards.map(face));
  made.style.setProperty("--count", `${cards.length}`);
  return made;
}

/**
 * @param {Front} front
 * @returns {Content[]}
 */
export function frontContent({ cards, label, says, declines }) {
  return [
    cards?.length ? pile(cards) : null,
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
 * @param {string} caption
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
