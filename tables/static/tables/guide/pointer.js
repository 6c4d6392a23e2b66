/** Highlights what a note is about: a ring around a part of the table, or arrows on cards in the hand. */

import { byId } from "../shell/dom.js";

const NOWHERE = "#pointed-at";

/** @type {CSSStyleRule | undefined} */
let ring;

/**
 * Moves the ring. It is a CSS rule whose selector we change, so it survives when the table is redrawn.
 * @param {string} [selector]
 */
export function pointAt(selector) {
  ring = ring ?? findRing();
  if (ring) ring.selectorText = selector ? `#table ${selector}` : NOWHERE;
}

/**
 * Puts arrows on these cards. Of two copies of a card, it marks the selected one.
 * @param {string[]} cards
 */
export function markCards(cards) {
  const wanted = [...cards];
  for (const raised of ["true", "false"]) {
    for (const held of byId("hand").querySelectorAll(`[aria-pressed="${raised}"]`)) {
      const index = wanted.indexOf(held.getAttribute("data-card") ?? "");
      if (index >= 0) wanted.splice(index, 1);
      held.toggleAttribute("data-pointed-at", index >= 0);
    }
  }
}

function findRing() {
  const { sheet } = /** @type {HTMLLinkElement} */ (byId("guide-style"));
  const rules = [...(sheet?.cssRules ?? [])].filter((rule) => rule instanceof CSSStyleRule);
  return rules.find(({ selectorText }) => selectorText === NOWHERE);
}
