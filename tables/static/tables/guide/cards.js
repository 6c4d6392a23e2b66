/** Compares lists of cards, in which the same card may appear twice. */

/**
 * @param {string[]} hand
 * @param {string[]} cards
 */
export function holds(hand, cards) {
  return cards.every((card) => copies(hand, card) >= copies(cards, card));
}

/**
 * @param {string[]} these
 * @param {string[]} those
 */
export function sameCards(these, those) {
  return these.length === those.length && holds(these, those);
}

/**
 * The first of a lesson's planned plays that is still in the hand.
 * @param {string[]} hand
 * @param {Record<string, string[]>} plays By the name of their note.
 * @returns {import("./types.js").Advice | null}
 */
export function plannedPlay(hand, plays) {
  const name = Object.keys(plays).find((one) => holds(hand, plays[one]));
  return name ? { name, action: { type: "play", cards: plays[name] } } : null;
}

/**
 * @param {string[]} cards
 * @param {string} card
 */
function copies(cards, card) {
  return cards.filter((other) => other === card).length;
}
