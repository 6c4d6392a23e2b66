/** Shows what a note speaks of: a ring round a part of the table, and an arrow on cards in the hand. */

import { part } from "../shell/dom.js";

const NOWHERE = "#pointed-at";

/** @type {CSSStyleRule | undefined} */
let ring;

/**
 * The ring is a style rule whose selector changes, so it outlives the elements that the table redraws.
 * @param {string} [selector]
 */
export function pointAt(selector) {
  ring = ring ?? findRing();
  if (ring) ring.selectorText = selector ? `#table ${selector}` : NOWHERE;
}

/**
 * Of two copies of a card, it marks the one that is raised.
 * @param {string[]} cards
 */
export function markCards(cards) {
  const wanted = [...cards];
  for (const raised of ["true", "false"]) {
    for (const held of part("hand").querySelectorAll(`[aria-pressed="${raised}"]`)) {
      const index = wanted.indexOf(held.getAttribute("data-card") ?? "");
      if (index >= 0) wanted.splice(index, 1);
      held.toggleAttribute("data-pointed-at", index >= 0);
    }
  }
}

function findRing() {
  const { sheet } = /** @type {HTMLLinkElement} */ (part("guide-style"));
  const rules = [...(sheet?.cssRules ?? [])].filter((rule) => rule instanceof CSSStyleRule);
  return rules.find(({ selectorText }) => selectorText === NOWHERE);
}
