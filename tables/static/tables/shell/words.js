/** Wording that the shell and the games share. */

/**
 * @param {string} message Translated, with placeholders such as %(count)s.
 * @param {Record<string, string | number>} values
 */
export function fill(message, values) {
  return interpolate(message, values, true);
}

/** @param {number} score */
export function signed(score) {
  return score > 0 ? `+${score}` : String(score).replace("-", "−");
}

/** @param {string} suit */
export function suitName(suit) {
  /** @type {Record<string, string>} */
  const names = {
    s: pgettext("suit", "Spades"),
    h: pgettext("suit", "Hearts"),
    c: pgettext("suit", "Clubs"),
    d: pgettext("suit", "Diamonds"),
  };
  return names[suit];
}

/** @param {string} card */
export function cardName(card) {
  if (card === "X") return pgettext("card", "Small joker");
  if (card === "D") return pgettext("card", "Big joker");
  return fill(pgettext("card", "%(rank)s of %(suit)s"), { rank: rankName(card[0]), suit: suitName(card[1]) });
}

/**
 * @param {string} card
 * @param {string | null} [wild] The wild rank.
 * @param {string | null} [standsFor]
 */
export function faceName(card, wild, standsFor) {
  if (standsFor) return fill(pgettext("card", "Wild card as %(rank)s"), { rank: rankName(standsFor) });
  return card[0] === wild ? fill(pgettext("card", "Wild %(card)s"), { card: cardName(card) }) : cardName(card);
}

/** @param {number} count */
export function cardsLeft(count) {
  return fill(ngettext("%(count)s card left", "%(count)s cards left", count), { count });
}

/** @param {string} rank */
export function rankName(rank) {
  return rank === "T" ? "10" : rank;
}

/** @param {string} pile */
export function pileName(pile) {
  return pile === "buried" ? pgettext("pile", "Buried") : pgettext("pile", "Kitty");
}
