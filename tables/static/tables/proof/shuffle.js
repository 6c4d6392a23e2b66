/** Repeats the shuffle that docs/fairness.md describes. It works for any game: the pack is the deal's cards. */

/** @import { Deal, Proof } from "./types.js" */
import { ascii, fromHex, toHex } from "./bytes.js";
import { hmac, sha256 } from "./sha256.js";

const RANKS = [..."3456789TJQKA2"];
const PACK_ORDER = [...RANKS.flatMap((rank) => [..."shcd"].map((suit) => rank + suit)), "X", "D"];
const WORD_RANGE = 2 ** 32;

/** @param {string} seed */
export function commitmentTo(seed) {
  return toHex(sha256(ascii(seed)));
}

/** @param {Proof} proof */
export function shuffleKey({ seed, randomness }) {
  /** @type {Uint8Array} */
  let key = fromHex(seed);
  for (const [seat, added] of randomness.entries()) {
    if (added !== null) key = hmac(key, ascii(`seat:${seat}:${added}`));
  }
  return key;
}

/**
 * @param {Deal} deal
 * @param {Uint8Array} key
 */
export function followsFrom({ hands, kitty, swap_direction: direction, wild }, key) {
  const piles = [...hands, kitty];
  const cards = shuffled(packOf(piles.flat()), key);
  /** @param {string[]} pile */
  const sortedText = (pile) => [...pile].sort().join();
  const sameCards = piles.every((pile) => sortedText(pile) === sortedText(cards.splice(0, pile.length)));
  /**
   * @param {unknown} value Missing where the rules draw none.
   * @param {string} purpose
   * @param {unknown[]} values
   */
  const isDrawn = (value, purpose, values) =>
    value == null || value === values[randomIntegers(key, purpose)(values.length)];
  return sameCards && isDrawn(direction, "swap", [1, -1]) && isDrawn(wild, "wild", RANKS);
}

/**
 * Sorts the cards into the unshuffled pack. The order is fixed here and not read from the record, because otherwise the
 * server could choose an order that fits any deal.
 * @param {string[]} cards
 * @returns {string[]}
 */
function packOf(cards) {
  const copies = PACK_ORDER.filter((card) => cards.includes(card));
  const furtherCopies = cards.filter((card, index) => cards.indexOf(card) !== index);
  return copies.length ? [...copies, ...packOf(furtherCopies)] : [];
}

/**
 * @param {string[]} pack
 * @param {Uint8Array} key
 */
function shuffled(pack, key) {
  const cards = [...pack];
  const below = randomIntegers(key, "shuffle");
  for (let last = cards.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

/**
 * @param {Uint8Array} key
 * @param {string} purpose
 * @returns {(limit: number) => number} Draws the next number below a limit.
 */
function randomIntegers(key, purpose) {
  const stream = words(key, purpose);
  return (limit) => {
    for (;;) {
      const word = stream.next().value;
      if (word < WORD_RANGE - (WORD_RANGE % limit)) return word % limit;
    }
  };
}

/**
 * @param {Uint8Array} key
 * @param {string} purpose
 * @returns {Generator<number, never>}
 */
function* words(key, purpose) {
  for (let block = 0; ; block++) {
    const digest = new DataView(hmac(key, ascii(`${purpose}:${block}`)).buffer);
    for (let offset = 0; offset < digest.byteLength; offset += 4) yield digest.getUint32(offset);
  }
}
